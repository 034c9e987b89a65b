#include "models/cost/mapped_module.h"

#include <algorithm>
#include <cmath>

#include "models/cost/gate_builder.h"
#include "models/netlist/clock_gates.h"

namespace aessim::cost {
namespace {

/// Without LUTs, a table is priced in pieces of this many inputs.
constexpr int kTableGateInputs = 4;

/// The four-way multiplexers that read one bit of a memory. Half of one still takes a whole LUT if
/// that is wide enough for it.
double memory_muxes(std::uint64_t words, int lut_inputs) {
  const double muxes = static_cast<double>(words - 1) / 3;
  return lut_inputs == 6 ? std::ceil(muxes) : lut_inputs > 0 ? std::ceil(2 * muxes) / 2 : muxes;
}

std::vector<Cut> gates_as_they_are(const GateGraph& graph) {
  std::vector<Cut> cuts(graph.gates.size());
  for (GateId id = 0; id < cuts.size(); ++id) {
    const Gate& gate = graph.gates[id];
    if (!graph.live[id] || !gate.is_logic()) continue;
    for (Cut& cut = cuts[id]; cut.size < gate.input_count; ++cut.size) {
      cut.leaves[cut.size] = gate.inputs[cut.size] / 2;
    }
  }
  return cuts;
}

}  // namespace

double memory_mux_depth(std::uint64_t words) { return std::log2(static_cast<double>(words)) / 2; }

void add_amount(std::vector<Amount>& amounts, const Amount& more) {
  const auto same = std::find_if(amounts.rbegin(), amounts.rend(), [&](const Amount& amount) {
    return amount.row == more.row && amount.part == more.part;
  });
  same == amounts.rend() ? amounts.push_back(more) : void(same->count += more.count);
}

std::size_t MappedModule::row_of(GateId id) const {
  const Gate& gate = graph.gates[id];
  if (in_luts) return kLut;
  if (gate.kind == Gate::Kind::table) return kTableGate;
  return gate.kind == Gate::Kind::xor_gate ? kXorBit
         : gate.kind == Gate::Kind::mux    ? kMuxBit
                                           : kGate;
}

MappedModule::MappedModule(const netlist::Module& source, const Technology& technology,
                           bool gates_clocks)
    : module(source),
      in_luts(technology.lut_inputs > 0),
      has_clock_gates(gates_clocks && !in_luts),
      gated(source.cells.size()),
      graph(lower_to_gates(source, in_luts ? technology.lut_inputs : kTableGateInputs)),
      cuts(in_luts ? map_to_luts(graph, technology.lut_inputs) : gates_as_they_are(graph)),
      loads(graph.gates.size()),
      delays(in_luts ? likely_delays(graph, cuts) : std::vector<LutDelay>(cuts.size())) {
  std::vector<std::array<double, kItems.size()>> counts(module.scopes.size());
  const auto load = [&](GateId id, int bits) {
    loads[id] += static_cast<float>(std::max(bits / graph.gates[id].width, 1));
  };
  // A clock gate's latch passes for a flip-flop.
  const auto count_clock_gates = [&](std::uint8_t scope, double count) {
    counts[scope][kPlainRegisterBit] += count;
    counts[scope][kGate] += count;
  };
  if (has_clock_gates) {
    for (const netlist::ClockGate& gate : netlist::clock_gates(module)) {
      for (const netlist::CellId id : gate.registers) gated[id] = true;
      count_clock_gates(module.cells[gate.registers.front()].scope, 1);
    }
  }
  for (GateId id = 0; id < graph.gates.size(); ++id) {
    const Gate& gate = graph.gates[id];
    if (cuts[id].size > 0) counts[gate.scope][row_of(id)] += gate.width;
    for (const GateId leaf : cuts[id]) load(leaf, gate.width);
    if (gate.kind != Gate::Kind::flip_flop || !graph.live[id]) continue;
    const bool is_plain = gate.inputs[1] == kOne || gated[gate.cell];
    counts[gate.scope][is_plain ? kPlainRegisterBit : kRegisterBit] += gate.width;
    if (!in_luts && gate.inputs[2] != kZero) counts[gate.scope][kGate] += gate.width;
    for (std::size_t i = 0; i < gate.input_count; ++i) {
      if (i != 1 || !gated[gate.cell]) load(gate.inputs[i] / 2, gate.width);
    }
  }
  for (const netlist::CellId cell : graph.sinks)
    graph.each_gate_of(cell, [&](GateId id) { load(id, 1); });

  // A signal that goes to every copy of a module, or chooses a word in it, has a load for each.
  for (std::size_t number = 0; number < module.instances.size(); ++number) {
    const netlist::Instance& instance = module.instances[number];
    const auto& price = instance.module->price;
    for (std::size_t i = 0; i < instance.inputs.size() && graph.live_instances[number]; ++i) {
      const int bits = instance.module->cells[instance.module->inputs[i]].bits;
      if (module.cells[instance.inputs[i]].bits != bits) continue;
      const double each = price && bits < 8 ? std::max(price->units, 8.0) : 1;
      graph.each_gate_of(instance.inputs[i], [&](GateId id) {
        loads[id] += static_cast<float>(instance.copies * each - 1);
      });
    }
  }

  for (netlist::CellId id = 0; id < module.cells.size(); ++id) {
    const netlist::Cell& cell = module.cells[id];
    if (cell.op != netlist::Op::read || !module.live[id]) continue;
    const netlist::Memory& memory = module.memories[cell.value];
    counts[memory.scope][kMemoryMux] +=
        cell.bits * memory_muxes(memory.words, technology.lut_inputs);
    graph.each_gate_of(cell.inputs[0], [&](GateId address) {
      loads[address] +=
          static_cast<float>(memory.bits * memory_muxes(memory.words, technology.lut_inputs));
    });
  }
  for (std::size_t number = 0; number < module.memories.size(); ++number) {
    const netlist::Memory& memory = module.memories[number];
    if (!graph.live_memories[number] || memory.write.empty()) continue;
    const auto words = static_cast<double>(memory.words);
    const bool is_gated = has_clock_gates && netlist::has_gated_words(memory);
    counts[memory.scope][is_gated ? kPlainRegisterBit : kRegisterBit] += words * memory.bits;
    if (is_gated) count_clock_gates(memory.scope, words);
    counts[memory.scope][in_luts ? kLut : kGate] += words;
    graph.each_gate_of(memory.write[0], [&](GateId id) { load(id, is_gated ? 1 : memory.bits); });
    graph.each_gate_of(memory.write[2],
                       [&](GateId id) { loads[id] += static_cast<float>(words - 1); });
  }

  for (std::size_t scope = 0; scope < counts.size(); ++scope) {
    for (std::size_t row = 0; row < kItems.size(); ++row) {
      if (counts[scope][row] > 0)
        add_amount(amounts, {module.scopes[scope].part, row, counts[scope][row]});
    }
  }
}

}  // namespace aessim::cost
