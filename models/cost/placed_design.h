#pragma once

#include <algorithm>
#include <deque>

#include "models/circuits/whole_priced.h"
#include "models/cost/mapped_design.h"

// The paths of a whole design, across its modules.

namespace aessim::cost {

inline constexpr std::string_view kRegisterPart = "register";
inline constexpr std::string_view kFanOutPart = "fan-out";
inline constexpr Amount kRegisterDelay{kRegisterPart, kRegisterBit, 1};

/// Adds to an amount of the same part and row, if there is one.
void add_amount(std::vector<Amount>& amounts, const Amount& more);

inline double delay_of(const Amount& amount, const Technology& technology) {
  return amount.count * technology.prices[amount.row].nanoseconds;
}

/// A module in one place of the hierarchy. The copies of an instance are one placement.
struct Placement {
  /// An instance is either placed, or priced whole from a row.
  struct Inner {
    const Placement* placed = nullptr;
    std::size_t row = 0;
  };

  const netlist::Module& module;
  const MappedModule& mapped;
  const Placement* parent;
  const netlist::Instance* instance;
  std::string_view part;  ///< Of its instance.
  double copies;
  /// How many nodes the placements before it have.
  std::size_t first_node;
  std::vector<Inner> inner = std::vector<Inner>(module.instances.size());

  /// All of a module that should have had a price belongs to the part that its instance is in.
  [[nodiscard]] std::string_view part_of(std::size_t scope) const {
    return module.price && parent != nullptr ? part : module.scopes[scope].part;
  }
};

/// A node of a timing graph, in one place of the hierarchy. Node 0 is the constant.
struct PlacedNode {
  const Placement* place = nullptr;
  GateId node = 0;

  [[nodiscard]] std::size_t number() const { return place->first_node + node; }
  [[nodiscard]] const TimingGraph::Delay& delay() const {
    return place->mapped.timing.delays[node];
  }
};

/// One way into a node's output.
struct Way {
  /// It has no place if the way starts at a clock's edge.
  PlacedNode from;
  Amount passes{};
  double extra = 0;  ///< See TimingGraph::Delay.
  /// The pins that `from` drives this way, for each bit of the node.
  double pins = 1;
  /// Whether a register's delay comes before what it passes.
  bool launches = false;
};

/// Where paths end.
struct PathEnd {
  PlacedNode from;
  netlist::CellId cell = 0;
  Amount setup{};
  double pins = 1;  ///< In one copy of the module.

  [[nodiscard]] std::string name() const {
    const netlist::Section* section = from.place->module.section_of(cell);
    return section != nullptr ? section->name : from.place->module.name;
  }
};

struct PlacedDesign {
  const Technology& technology;
  std::deque<Placement> places{};
  std::size_t nodes = 0;

  [[nodiscard]] std::vector<PathEnd> ends() const;

  template <typename Visit>
  void ways_into(const PlacedNode& to, const Visit& visit) const {
    const TimingGraph& timing = to.place->mapped.timing;
    const netlist::Gate& node = timing.gates[to.node];
    if (node.kind == netlist::Gate::Kind::source) return ways_from_outside(*to.place, node, visit);
    if (node.kind == netlist::Gate::Kind::flip_flop) return visit(Way{{}, kRegisterDelay});
    Way way{{}, {}, to.delay().extra, node.is_logic() ? 1 : 1.0 / node.input_count};
    if (node.is_logic() || way.extra > 0) {
      way.passes = {to.place->part_of(node.scope), row_of(node, technology),
                    node.is_logic() ? to.delay().levels : 0};
    }
    for (const Literal input : timing.inputs_of(node)) {
      way.from = {to.place, input / 2};
      visit(way);
    }
  }

 private:
  static PlacedNode latest_of(const Placement& place, netlist::CellId cell) {
    return {&place, place.mapped.timing.sinks[cell].latest};
  }

  /// An input of the whole design counts as coming from a register.
  template <typename Visit>
  void ways_from_outside(const Placement& place, const netlist::Gate& source,
                         const Visit& visit) const {
    const netlist::Cell& cell = place.module.cells[source.origin];
    const auto through_port = [&](const Placement& other, netlist::CellId there) {
      visit(Way{{&other, other.mapped.timing.sink_of(there, source, cell.bits)}});
    };
    if (cell.op == netlist::Op::input) {
      if (place.parent == nullptr) return visit(Way{{}, kRegisterDelay});
      return through_port(*place.parent, place.instance->inputs[cell.value]);
    }
    const std::string_view part = place.part_of(cell.scope);
    if (cell.op == netlist::Op::read) {
      const std::uint64_t words = place.module.memories[cell.value].words;
      const Amount muxes{part, kMemoryMux, memory_mux_depth(words)};
      visit(Way{latest_of(place, cell.inputs[0]), muxes, 0, static_cast<double>(words)});
      return visit(Way{{}, muxes, 0, 1, true});
    }
    const netlist::Instance& instance = place.module.instances[cell.value];
    const netlist::Module& inner = *instance.module;
    if (const Placement* child = place.inner[cell.value].placed)
      return through_port(*child, inner.outputs[cell.port].cell);
    const Amount whole{part, place.inner[cell.value].row, inner.price ? inner.price->depth : 1};
    // The delay of a module that has a clock is from that clock, set-up included.
    if (inner.clocked) visit(Way{{}, whole});
    for (std::size_t port = 0; port < instance.inputs.size(); ++port) {
      // Not every input of a module with a clock reaches this output within the cycle.
      if (std::count(cell.inputs.begin(), cell.inputs.end(), instance.inputs[port]) == 0) continue;
      const netlist::Cell& input = inner.cells[inner.inputs[port]];
      const bool is_addend =
          port + 1 == instance.inputs.size() && input.name == circuits::kAddendPort;
      visit(Way{latest_of(place, instance.inputs[port]),
                is_addend ? Amount{part, technology.lut_inputs > 0 ? kLut : kXorBit, 1} : whole, 0,
                input.bits * loads_inside(inner, port) * instance.copies / cell.bits});
    }
  }
};

/// Each sets the slowest path of `design`, and the name of its end.
void find_path_through_luts(const PlacedDesign& placed, MappedDesign& design);
void find_path_through_cells(const PlacedDesign& placed, MappedDesign& design);

}  // namespace aessim::cost
