#include "models/cost/gate_mapper.h"

#include <algorithm>
#include <array>

namespace aessim::cost {
namespace {

using netlist::Gate;

/// Of the levels that an output has to spare, it loses as many as it has and a few more, up to a
/// limit.
constexpr int kLevelsLostByAny = 3;
constexpr int kMostLevelsLost = 12;
/// Control that is deeper than this is a chain, which ABC restructures.
constexpr int kPlainLevels = 12;
constexpr float kLevelInAChain = 0.5F;

/// In two-input ANDs.
int levels_of(const Gate& gate) {
  return gate.kind == Gate::Kind::and_gate ? 1 : gate.kind == Gate::Kind::table ? 3 : 2;
}

}  // namespace

LogicCells map_to_gates(const netlist::ModuleGates& graph) {
  LogicCells logic{std::vector<LogicCells::Cell>(graph.gates.size()), graph.inputs};
  std::vector<int> depths(graph.gates.size());
  std::array<int, UINT8_MAX + 1> deepest{};
  for (GateId id = 0; id < graph.gates.size(); ++id) {
    const Gate& gate = graph.gates[id];
    if (!graph.live[id] || !gate.is_logic()) continue;
    for (const Literal input : graph.inputs_of(gate)) {
      if (graph.gates[input / 2].region == gate.region)
        depths[id] = std::max(depths[id], depths[input / 2]);
    }
    logic.cells[id] = {gate.first_input, static_cast<std::uint8_t>(gate.input_count)};
    depths[id] += levels_of(gate);
    deepest[gate.region] = std::max(deepest[gate.region], depths[id]);
  }
  for (GateId id = 0; id < graph.gates.size(); ++id) {
    if (depths[id] == 0) continue;
    if (depths[id] > kPlainLevels && graph.gates[id].width == 1)
      logic.cells[id].levels = kLevelInAChain;
    const int spare = deepest[graph.gates[id].region] - depths[id];
    logic.cells[id].slack = static_cast<std::uint8_t>(
        std::min({spare, depths[id] + kLevelsLostByAny, kMostLevelsLost}));
  }
  return logic;
}

}  // namespace aessim::cost
