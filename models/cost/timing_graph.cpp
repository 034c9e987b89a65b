#include "models/cost/timing_graph.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "models/cost/gate_mapper.h"
#include "models/netlist/gate_builder.h"

namespace aessim::cost {

namespace {

/// A node's function has the bits of its load, and above them what else tells it from its like.
constexpr int kDetailPlace = 32;
/// For a source, that is its cell, and below that one more than the number of its bit, or 0 for
/// all.
constexpr int kCellPlace = 8;
constexpr int kMostSeparateBits = (1 << kCellPlace) - 1;

/// The bits of a port of control settle apart. A module that is priced whole has one delay for all.
std::uint64_t source_detail(const netlist::Module& module, const netlist::Gate& source) {
  const netlist::Cell& cell = module.cells[source.origin];
  const bool is_port =
      cell.op == netlist::Op::input ||
      (cell.op == netlist::Op::result && !module.instances[cell.value].module->price);
  const bool by_bit = is_port && source.width == 1 && cell.bits <= kMostSeparateBits;
  return std::uint64_t{source.origin} << kCellPlace | (by_bit ? source.function + 1 : 0);
}

}  // namespace

GateId TimingGraph::sink_of(netlist::CellId cell, const netlist::Gate& source,
                            int port_bits) const {
  const Sink& sink = sinks[cell];
  const std::uint64_t bit = source.function >> kDetailPlace & kMostSeparateBits;
  return bit > 0 && static_cast<int>(sink.bits) == port_bits ? sink_bits[sink.first_bit + bit - 1]
                                                             : sink.latest;
}

TimingGraph::TimingGraph(const netlist::Module& module, const netlist::ModuleGates& graph,
                         const LogicCells& logic, const std::vector<float>& loads, bool has_luts)
    : delays(1), sinks(graph.nets.size()) {
  using netlist::Gate;
  netlist::GateBuilder nodes(*this, graph.nets.size(), netlist::GateBuilder::Twins::merged);
  std::vector<Literal> node_of(graph.gates.size());
  std::vector<Literal> from;
  const auto node_for = [&](const Gate& gate, netlist::Literals read, LogicCells::Cell cell,
                            float load) {
    load = std::max(load, 1.0F);
    if (!gate.is_logic() && read.size == 1 && load == 1 && cell.slack == 0) return read[0];
    // The function and the region have all else that tells two nodes apart.
    std::uint32_t load_bits = 0;
    std::memcpy(&load_bits, &load, sizeof load);
    std::uint64_t detail = static_cast<std::uint64_t>(100 * cell.levels) << 8 | cell.slack;
    if (gate.kind == Gate::Kind::source) detail = source_detail(module, gate);
    // Standard cells' buffers depend on where a register's paths lead.
    if (gate.kind == Gate::Kind::flip_flop && !has_luts) detail = gate.origin;
    nodes.blank = {{}, 1, gate.scope, gate.scope, gate.origin};
    const Literal node = nodes.gate(gate.kind, read, detail << kDetailPlace | load_bits);
    if (node / 2 == delays.size())
      delays.push_back({cell.levels,
                        static_cast<float>(cell.slack) / (has_luts ? 1.0F : kSlackInABoundary),
                        load, std::log2(load)});
    return node;
  };
  // What a reader sees of a gate. Among standard cells, a path pays for slack as it leaves a
  // region, and for a boundary as it enters one.
  const auto seen = [&](GateId id, const Gate& reader) {
    const Gate& source = graph.gates[id];
    if (has_luts || node_of[id] == 0 ||
        (source.is_logic() && reader.is_logic() && source.region == reader.region))
      return node_of[id];
    const bool enters = reader.is_logic() && (source.is_stable() || source.region != reader.region);
    const auto slack =
        static_cast<std::uint8_t>(logic.cells[id].slack + (enters ? kSlackInABoundary : 0));
    Gate crossing = reader.is_logic() ? reader : source;
    crossing.kind = Gate::Kind::byte;
    return node_for(crossing, {&node_of[id], 1}, {0, 0, slack}, 1);
  };
  const auto add = [&](const Gate& gate, netlist::Literals read, LogicCells::Cell cell,
                       float load) {
    from.clear();
    for (const Literal input : read) {
      const Literal node = seen(input / 2, gate);
      // Among standard cells, each is a load.
      if (!has_luts || std::find(from.begin(), from.end(), node) == from.end())
        from.push_back(node);
    }
    if (!gate.is_logic() &&
        std::adjacent_find(from.begin(), from.end(), std::not_equal_to()) == from.end())
      from.resize(std::min<std::size_t>(from.size(), 1));
    if (!has_luts) cell.slack = 0;
    return node_for(gate, {from.data(), from.size()}, cell, load);
  };
  for (GateId id = 1; id < graph.gates.size(); ++id) {
    const Gate& gate = graph.gates[id];
    if (!graph.live[id] || (gate.is_logic() && logic.cells[id].input_count == 0)) continue;
    const bool is_wiring = !gate.is_logic() && !gate.is_stable();
    node_of[id] = add(gate, is_wiring ? graph.inputs_of(gate) : logic.inputs_of(id),
                      logic.cells[id], loads[id]);
    if (gate.is_stable()) delays[node_of[id] / 2].bits += gate.width;
  }
  for (const netlist::CellId cell : graph.sinks) {
    const netlist::Literals bits = graph.of_cell(cell);
    sinks[cell] = {add({Gate::Kind::byte}, bits, {}, 1) / 2,
                   static_cast<std::uint32_t>(sink_bits.size())};
    if (from.size() == 1 || static_cast<int>(bits.size) != module.cells[cell].bits) continue;
    sinks[cell].bits = static_cast<std::uint32_t>(bits.size);
    for (const Literal bit : bits) sink_bits.push_back(seen(bit / 2, {Gate::Kind::byte}) / 2);
  }

  // For each node, one more than the number of its end at data, and of that at enables.
  std::vector<std::size_t> end_of;
  for (GateId id = 0; id < graph.gates.size(); ++id) {
    const Gate& gate = graph.gates[id];
    if (gate.kind != Gate::Kind::flip_flop || !graph.live[id]) continue;
    for (Literal i = 0; i < gate.input_count; ++i) {
      const GateId input = graph.inputs_of(gate)[i] / 2;
      const Literal node = seen(input, gate);
      end_of.resize(2 * gates.size());
      std::size_t& end = end_of[node + std::min(i, 1U)];
      if (end == 0) {
        ends.push_back(
            {node / 2, std::max(gate.origin, i == 0 ? graph.gates[input].origin : 0), i > 0});
        end = ends.size();
      }
      // A clock gate is one pin, for all of a register.
      const int bits_a_pin =
          i == 1 && graph.gated[gate.origin] ? module.cells[gate.origin].bits : 1;
      ends[end - 1].pins += static_cast<float>(gate.width) / static_cast<float>(bits_a_pin);
    }
  }
}

}  // namespace aessim::cost
