#include "models/cost/mapped_module.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "models/cost/balancing.h"
#include "models/cost/gate_mapper.h"
#include "models/cost/shift_chains.h"
#include "models/cost/structure_cache.h"
#include "models/netlist/clock_gates.h"

namespace aessim::cost {
namespace {

using netlist::Gate;

/// Without LUTs, a table is priced in pieces of this many inputs.
constexpr int kTableGateInputs = 4;
constexpr std::size_t kCachedModuleBytes = std::size_t{16} << 20;
constexpr double kLongestShiftInALut = 32;

/// Only a family whose LUTs can shift has it.
std::optional<std::size_t> shift_register_row(const Technology& technology) {
  return technology.find(circuits::kShiftRegisterRow);
}

/// The four-way multiplexers that read one bit of a memory. Half of one still takes a whole LUT if
/// that is wide enough for it.
double memory_muxes(std::uint64_t words, int lut_inputs) {
  const double muxes = static_cast<double>(words - 1) / 3;
  return lut_inputs == 6 ? std::ceil(muxes) : lut_inputs > 0 ? std::ceil(2 * muxes) / 2 : muxes;
}

/// A signal that goes to every copy of a module, or chooses a word in it, has a load for each.
/// These are the loads beyond one.
float further_loads(const netlist::Module& module, const netlist::Instance& instance,
                    std::size_t port) {
  const netlist::Module& inner = *instance.module;
  const int bits = inner.cells[inner.inputs[port]].bits;
  if (module.cells[instance.inputs[port]].bits != bits) return 0;
  return static_cast<float>(instance.copies * loads_inside(inner, port) - 1);
}

/// Counts a module's cells, and the loads on each of its gates.
class CellCounter {
 public:
  CellCounter(const netlist::Module& module, const Technology& technology,
              const netlist::ModuleGates& graph, const LogicCells& logic)
      : loads(graph.gates.size()),
        module_(module),
        technology_(technology),
        graph_(graph),
        counts_(module.scopes.size()) {
    for (const std::uint8_t scope : graph.clock_gates) count_clock_gates(scope, 1);
    for (GateId id = 0; id < graph.gates.size(); ++id) {
      const Gate& gate = graph.gates[id];
      if (logic.cells[id].input_count > 0)
        counts_[gate.scope][row_of(gate, technology)] += gate.width;
      load(logic.inputs_of(id), gate.width);
      if (gate.kind == Gate::Kind::flip_flop && graph.live[id]) count_flip_flop(gate);
    }
    if (const std::optional<std::size_t> row = shift_register_row(technology)) {
      for (const ShiftChain& chain : shift_chains(graph)) count_shift_register(chain, *row);
    }
    for (const netlist::CellId cell : graph.sinks) load(graph.of_cell(cell), 1);
    for (std::size_t number = 0; number < module.instances.size(); ++number) {
      const netlist::Instance& instance = module.instances[number];
      for (std::size_t i = 0; i < instance.inputs.size() && graph.live_instances[number]; ++i)
        add_loads(instance.inputs[i], further_loads(module, instance, i));
    }
    for (netlist::CellId id = 0; id < module.cells.size() && !module.memories.empty(); ++id) {
      if (module.cells[id].op == netlist::Op::read && module.live[id]) count_read(module.cells[id]);
    }
    for (std::size_t number = 0; number < module.memories.size(); ++number) {
      const netlist::Memory& memory = module.memories[number];
      if (graph.live_memories[number] && !memory.write.empty()) count_words(memory);
    }
  }

  [[nodiscard]] std::vector<MappedModule::Count> counts() const {
    std::vector<MappedModule::Count> all = shift_registers_;
    for (std::size_t scope = 0; scope < counts_.size(); ++scope) {
      for (std::size_t row = 0; row < kItems.size(); ++row) {
        if (counts_[scope][row] > 0) all.push_back({scope, row, counts_[scope][row]});
      }
    }
    return all;
  }

  std::vector<float> loads;

 private:
  /// A bit that goes to a word has a load for each bit of it.
  void load(netlist::Literals read, int bits) {
    for (const Literal literal : read) {
      const bool is_byte = graph_.gates[literal / 2].width == 8;
      loads[literal / 2] += static_cast<float>(is_byte ? std::max(bits / 8, 1) : bits);
    }
  }

  void add_loads(netlist::CellId cell, float more) {
    if (more == 0) return;
    for (const Literal literal : graph_.of_cell(cell)) loads[literal / 2] += more;
  }

  /// A clock gate's latch passes for a flip-flop.
  void count_clock_gates(std::uint8_t scope, double count) {
    counts_[scope][kPlainRegisterBit] += count;
    counts_[scope][kGate] += count;
  }

  void count_flip_flop(const Gate& gate) {
    const netlist::Literals inputs = graph_.inputs_of(gate);
    const bool is_gated = graph_.gated[gate.origin];
    const bool is_plain = inputs[1] == netlist::kOne || is_gated;
    counts_[gate.scope][is_plain ? kPlainRegisterBit : kRegisterBit] += gate.width;
    if (technology_.lut_inputs == 0 && inputs[2] != netlist::kZero)
      counts_[gate.scope][kGate] += gate.width;
    for (std::size_t i = 0; i < inputs.size; ++i) {
      if (i != 1 || !is_gated) load({inputs.first + i, 1}, gate.width);
    }
  }

  void count_shift_register(const ShiftChain& chain, std::size_t row) {
    const Gate& last = graph_.gates[chain.last];
    const bool is_plain = graph_.inputs_of(last)[1] == netlist::kOne;
    counts_[last.scope][is_plain ? kPlainRegisterBit : kRegisterBit] -= chain.length * last.width;
    shift_registers_.push_back(
        {last.scope, row, std::ceil(chain.length / kLongestShiftInALut) * last.width});
  }

  void count_read(const netlist::Cell& read) {
    const netlist::Memory& memory = module_.memories[read.value];
    const double muxes = memory_muxes(memory.words, technology_.lut_inputs);
    counts_[memory.scope][kMemoryMux] += read.bits * muxes;
    add_loads(read.inputs[0], static_cast<float>(memory.bits * muxes));
  }

  void count_words(const netlist::Memory& memory) {
    const auto words = static_cast<double>(memory.words);
    const bool is_gated = graph_.rules.gates_clocks && netlist::has_gated_words(memory);
    counts_[memory.scope][is_gated ? kPlainRegisterBit : kRegisterBit] += words * memory.bits;
    if (is_gated) count_clock_gates(memory.scope, words);
    counts_[memory.scope][technology_.lut_inputs > 0 ? kLut : kGate] += words;
    load(graph_.of_cell(memory.write[0]), is_gated ? 1 : memory.bits);
    add_loads(memory.write[2], static_cast<float>(words - 1));
  }

  const netlist::Module& module_;
  const Technology& technology_;
  const netlist::ModuleGates& graph_;
  std::vector<std::array<double, kItems.size()>> counts_;
  std::vector<MappedModule::Count> shift_registers_;
};

}  // namespace

double loads_inside(const netlist::Module& module, std::size_t port) {
  const bool chooses = module.price && module.cells[module.inputs[port]].bits < 8;
  return chooses ? std::max(module.price->units, 8.0) : 1;
}

double memory_mux_depth(std::uint64_t words) { return std::log2(static_cast<double>(words)) / 2; }

Item row_of(const Gate& gate, const Technology& technology) {
  if (technology.lut_inputs > 0) return kLut;
  if (gate.kind == Gate::Kind::table) return kTableGate;
  return gate.kind == Gate::Kind::xor_gate ? kXorBit
         : gate.kind == Gate::Kind::mux    ? kMuxBit
                                           : kGate;
}

std::size_t MappedModule::bytes() const {
  return (graph.gates.capacity() + timing.gates.capacity()) * sizeof(Gate) + luts.bytes() +
         (graph.inputs.capacity() + graph.literals.capacity() + timing.inputs.capacity()) *
             sizeof(Literal);
}

std::shared_ptr<const MappedModule> map_module(const netlist::Module& module,
                                               const Technology& technology, bool gates_clocks) {
  static StructureCache<MappedModule> cache(kCachedModuleBytes);
  const int lut_inputs = technology.lut_inputs;
  const bool packs = technology.packing != Packing::unknown;
  const netlist::LoweringRules rules{lut_inputs > 0 ? lut_inputs : kTableGateInputs,
                                     gates_clocks && lut_inputs == 0, true};
  thread_local Structure structure;
  structure = {static_cast<std::uint32_t>(lut_inputs), packs ? 1U : 0U,
               rules.gates_clocks ? 1U : 0U,
               static_cast<std::uint32_t>(shift_register_row(technology).value_or(0))};
  netlist::append_structure(module, structure);
  for (const netlist::Instance& instance : module.instances) {
    structure.push_back(instance.module->price ? 1 : 0);
    for (std::size_t port = 0; port < instance.inputs.size(); ++port) {
      const float loads = further_loads(module, instance, port);
      std::memcpy(&structure.emplace_back(), &loads, sizeof loads);
    }
  }
  return cache.get(structure, [&] {
    netlist::ModuleGates graph = netlist::lower_to_gates(module, rules);
    balance(graph);
    LogicCells logic =
        lut_inputs > 0 ? map_to_luts(module, graph, lut_inputs) : map_to_gates(graph);
    const CellCounter counter(module, technology, graph, logic);
    TimingGraph timing(module, graph, logic, counter.loads, lut_inputs > 0);
    return MappedModule{std::move(graph), counter.counts(), std::move(timing),
                        packs ? std::move(logic) : LogicCells()};
  });
}

}  // namespace aessim::cost
