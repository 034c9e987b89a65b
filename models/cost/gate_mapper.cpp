#include "models/cost/gate_mapper.h"

#include <algorithm>
#include <array>

namespace aessim::cost {
namespace {

using netlist::Gate;

/// Of the levels that an output has to spare, it loses no more than this, nor more than it has.
constexpr int kMostLevelsLost = 6;

/// In two-input ANDs.
int levels_of(const Gate& gate) {
  return gate.kind == Gate::Kind::and_gate ? 1 : gate.kind == Gate::Kind::table ? 3 : 2;
}

}  // namespace

LogicCells map_to_gates(const netlist::ModuleGates& graph) {
  LogicCells logic{std::vector<LogicCells::Cell>(graph.gates.size()), graph.inputs};
  std::vector<int> depths(graph.gates.size());
  std::vector<bool> is_output(graph.gates.size());
  std::array<int, UINT8_MAX + 1> deepest{};
  for (GateId id = 0; id < graph.gates.size(); ++id) {
    const Gate& gate = graph.gates[id];
    if (!graph.live[id]) continue;
    for (const Literal input : graph.inputs_of(gate)) {
      if (gate.is_logic() && graph.gates[input / 2].region == gate.region) {
        depths[id] = std::max(depths[id], depths[input / 2]);
      } else {
        is_output[input / 2] = true;
      }
    }
    if (!gate.is_logic()) continue;
    logic.cells[id] = {gate.first_input, static_cast<std::uint8_t>(gate.input_count)};
    depths[id] += levels_of(gate);
    deepest[gate.region] = std::max(deepest[gate.region], depths[id]);
  }
  for (const netlist::CellId cell : graph.sinks) {
    for (const Literal literal : graph.of_cell(cell)) is_output[literal / 2] = true;
  }
  for (GateId id = 0; id < graph.gates.size(); ++id) {
    if (!is_output[id] || depths[id] == 0) continue;
    const int spare = deepest[graph.gates[id].region] - depths[id];
    logic.cells[id].slack =
        static_cast<std::uint8_t>(std::min({spare, depths[id] - 1, kMostLevelsLost}));
  }
  return logic;
}

}  // namespace aessim::cost
