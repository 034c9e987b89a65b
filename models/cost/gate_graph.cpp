#include "models/cost/gate_graph.h"

#include <algorithm>
#include <utility>

#include "models/cost/gate_builder.h"

namespace aessim::cost {
namespace {

using netlist::Cell;
using netlist::CellId;
using netlist::Op;

class Lowering {
 public:
  Lowering(const netlist::Module& module, int table_inputs, GateGraph& graph)
      : module_(module),
        table_inputs_(table_inputs),
        graph_(graph),
        gates_(graph.gates, 4 * module.cells.size()) {
    graph.nets.resize(module.cells.size());
    graph.literals.reserve(8 * module.cells.size());
    for (const netlist::Scope& scope : module.scopes) {
      const auto same = [&](const netlist::Scope& other) { return other.region == scope.region; };
      regions_.push_back(static_cast<std::uint8_t>(
          std::find_if(module.scopes.begin(), module.scopes.end(), same) - module.scopes.begin()));
    }
  }

  void lower_all() {
    for (CellId id = 0; id < module_.cells.size(); ++id) {
      if (module_.live[id]) lower(id);
    }
    for (const CellId id : open_registers_) {
      const Cell& cell = module_.cells[id];
      const int width = width_of(id);
      for (std::uint32_t i = 0; i < graph_.nets[id].count; ++i) {
        const std::array inputs{at(cell.inputs[0], i, width), at(cell.inputs[1], 0, 1),
                                at(cell.inputs[2], 0, 1)};
        Gate& gate = graph_.gates[at(id, i, width) / 2];
        std::copy(inputs.begin(), inputs.end(), gate.inputs.begin());
        gate.input_count = 3;
      }
    }
  }

 private:
  [[nodiscard]] int width_of(CellId id) const {
    return module_.cells[id].bits / static_cast<int>(graph_.nets[id].count);
  }

  /// Control has few bits and no regular shape, and neither has a module that should have had a
  /// price of its own.
  [[nodiscard]] int width_for(const Cell& cell) const {
    const bool by_bit = cell.op == Op::table || cell.op == Op::add || module_.price ||
                        module_.scopes[cell.scope].region == netlist::kControl;
    return by_bit || cell.bits % 8 != 0 ? 1 : 8;
  }

  /// Bit or byte `index` of a cell that has been lowered.
  Literal at(CellId id, std::uint32_t index, int width) {
    return width == 1 ? bit(id, index) : byte(id, 8 * index);
  }

  Literal bit(CellId id, std::uint32_t number) {
    const Cell& cell = module_.cells[id];
    if (cell.op == Op::constant)
      return number < 64 ? static_cast<Literal>(cell.value >> number & 1) : kZero;
    const Literal* net = &graph_.literals[graph_.nets[id].first];
    if (graph_.nets[id].count == static_cast<std::uint32_t>(cell.bits)) return net[number];
    const Literal whole = net[number / 8];
    return whole <= kOne ? whole : wiring(1, &whole, 1, number % 8);
  }

  /// Adding a constant byte only inverts some bits, so any that is not 0 passes for all ones.
  Literal byte(CellId id, std::uint32_t lowest) {
    const Cell& cell = module_.cells[id];
    if (cell.op == Op::constant)
      return lowest < 64 && (cell.value >> lowest & 0xff) != 0 ? kOne : kZero;
    if (lowest % 8 == 0 && graph_.nets[id].count != static_cast<std::uint32_t>(cell.bits)) {
      return graph_.literals[graph_.nets[id].first + lowest / 8];
    }
    std::array<Literal, 8> bits{};
    for (std::uint32_t i = 0; i < 8; ++i) bits[i] = bit(id, lowest + i);
    return gather(bits);
  }

  Literal gather(const std::array<Literal, 8>& bits) {
    if (std::equal(bits.begin() + 1, bits.end(), bits.begin())) return bits[0];
    return wiring(8, bits.data(), bits.size(), 0);
  }

  Literal wiring(int width, const Literal* inputs, std::size_t count, std::uint64_t which) {
    gates_.set_width(width);
    const Literal made = gates_.shared(Gate::Kind::wiring, inputs, count, which);
    gates_.set_width(width_);
    return made;
  }

  void lower(CellId id) {
    if (graph_.nets[id].count != 0) return;
    const Cell& cell = module_.cells[id];
    const bool is_open = cell.op == Op::reg &&
                         std::any_of(cell.inputs.begin(), cell.inputs.end(), [&](CellId input) {
                           return input >= id || (graph_.nets[input].count == 0 &&
                                                  module_.cells[input].op != Op::constant);
                         });
    if (is_open) open_registers_.push_back(id);
    if (cell.op != Op::reg && cell.op != Op::result) {
      for (const CellId input : cell.inputs) lower(input);
    }
    current_ = id;
    width_ = width_for(cell);
    gates_.begin(id, cell.scope, regions_[cell.scope]);
    gates_.set_width(width_);
    made_.clear();
    make(cell, is_open);
    graph_.nets[id] = {static_cast<std::uint32_t>(graph_.literals.size()),
                       static_cast<std::uint32_t>(made_.size())};
    graph_.literals.insert(graph_.literals.end(), made_.begin(), made_.end());
  }

  void make(const Cell& cell, bool is_open) {
    if (cell.op == Op::concat) return join(cell);
    if (cell.op == Op::table) return look_up(cell);
    if (cell.op == Op::equal || cell.op == Op::add) return count(cell);
    for (std::uint32_t i = 0; i < static_cast<std::uint32_t>(cell.bits / width_); ++i) {
      made_.push_back(is_open ? gates_.fresh(Gate::Kind::flip_flop) : bitwise(cell, i));
    }
  }

  Literal bitwise(const Cell& cell, std::uint32_t index) {
    const auto in = [&](std::size_t number) { return at(cell.inputs[number], index, width_); };
    const auto flag = [&](std::size_t number) { return bit(cell.inputs[number], 0); };
    const auto lowest = static_cast<std::uint32_t>(cell.value);
    switch (cell.op) {
      case Op::constant:
        return at(current_, index, width_);
      case Op::wire:
        return in(0);
      case Op::slice:
        return width_ == 1 ? bit(cell.inputs[0], lowest + index)
                           : byte(cell.inputs[0], lowest + 8 * index);
      case Op::invert:
        return in(0) ^ 1;
      case Op::bit_and:
        return gates_.both(in(0), in(1));
      case Op::bit_or:
        return gates_.either(in(0), in(1));
      case Op::bit_xor:
        return gates_.differ(in(0), in(1));
      case Op::mux:
        return gates_.choose(flag(0), in(1), in(2));
      case Op::reg:
        return gates_.shared(Gate::Kind::flip_flop, {in(0), flag(1), flag(2)}, cell.value);
      default:
        return gates_.fresh(Gate::Kind::source);
    }
  }

  void join(const Cell& cell) {
    std::array<Literal, 8> loose{};
    std::size_t held = 0;
    for (auto part = cell.inputs.rbegin(); part != cell.inputs.rend(); ++part) {
      const auto bits = static_cast<std::uint32_t>(module_.cells[*part].bits);
      for (std::uint32_t done = 0; done < bits;) {
        if (width_ == 1) {
          made_.push_back(bit(*part, done++));
        } else if (held == 0 && bits - done >= 8) {
          made_.push_back(byte(*part, std::exchange(done, done + 8)));
        } else {
          loose[held++] = bit(*part, done++);
          if (held == 8) made_.push_back(gather(loose));
          held %= 8;
        }
      }
    }
  }

  void look_up(const Cell& cell) {
    const netlist::Table& table = module_.tables[cell.value];
    std::vector<Literal> index(static_cast<std::size_t>(module_.cells[cell.inputs[0]].bits));
    for (std::uint32_t i = 0; i < index.size(); ++i) index[i] = bit(cell.inputs[0], i);
    std::vector<char> truth;
    for (int output = 0; output < cell.bits; ++output) {
      truth.assign(std::size_t{1} << index.size(),
                   static_cast<char>(table.otherwise >> output & 1));
      for (const auto& entry : table.entries)
        truth[entry.index] = static_cast<char>(entry.value >> output & 1);
      made_.push_back(
          gates_.table(index.data(), static_cast<int>(index.size()), truth.data(), table_inputs_));
    }
  }

  /// Comparisons and sums.
  void count(const Cell& cell) {
    Literal carry = kZero;
    for (std::uint32_t i = 0; i < static_cast<std::uint32_t>(module_.cells[cell.inputs[0]].bits);
         ++i) {
      const Literal a = bit(cell.inputs[0], i);
      const Literal b = bit(cell.inputs[1], i);
      made_.push_back(gates_.differ(gates_.differ(a, b), cell.op == Op::equal ? kOne : carry));
      if (cell.op == Op::add)
        carry = gates_.choose(b, gates_.either(a, carry), gates_.both(a, carry));
    }
    if (cell.op == Op::equal) made_ = {gates_.all(made_)};
  }

  const netlist::Module& module_;
  int table_inputs_;
  GateGraph& graph_;
  GateBuilder gates_;
  /// Registers that come before what they take. They are connected last, and never merged.
  std::vector<CellId> open_registers_;
  std::vector<std::uint8_t> regions_;  ///< For each scope.
  CellId current_ = 0;
  int width_ = 1;
  std::vector<Literal> made_;
};

void mark_live(const netlist::Module& module, GateGraph& graph) {
  graph.live.assign(graph.gates.size(), false);
  graph.live_instances.assign(module.instances.size(), false);
  graph.live_memories.assign(module.memories.size(), false);
  std::vector<bool> read(module.cells.size());
  std::vector<GateId> pending;
  const auto reach = [&](GateId id) {
    if (!graph.live[id]) pending.push_back(id);
    graph.live[id] = true;
  };
  const auto sink = [&](const netlist::CellIds& cells) {
    for (const CellId cell : cells) {
      graph.sinks.push_back(cell);
      graph.each_gate_of(cell, reach);
    }
  };
  const auto first_time = [](std::vector<bool>::reference seen) { return !seen && (seen = true); };
  for (const netlist::Output& output : module.outputs) sink({output.cell});
  while (!pending.empty()) {
    const Gate& gate = graph.gates[pending.back()];
    pending.pop_back();
    for (std::size_t i = 0; i < gate.input_count; ++i) reach(gate.inputs[i] / 2);
    if (gate.kind != Gate::Kind::source || !first_time(read[gate.cell])) continue;
    const Cell& cell = module.cells[gate.cell];
    if (cell.op == Op::result && first_time(graph.live_instances[cell.value])) {
      sink(module.instances[cell.value].inputs);
    } else if (cell.op == Op::read) {
      sink(cell.inputs);
      if (first_time(graph.live_memories[cell.value])) sink(module.memories[cell.value].write);
    }
  }
}

}  // namespace

GateGraph lower_to_gates(const netlist::Module& module, int table_inputs) {
  GateGraph graph;
  Lowering(module, table_inputs, graph).lower_all();
  mark_live(module, graph);
  return graph;
}

}  // namespace aessim::cost
