#pragma once

#include "models/cost/gate_graph.h"

namespace aessim::cost {

/// The gates that a piece of logic starts from, in rising order.
struct Cut {
  std::uint8_t size = 0;
  std::array<GateId, 8> leaves{};

  [[nodiscard]] const GateId* begin() const { return leaves.data(); }
  [[nodiscard]] const GateId* end() const { return leaves.data() + size; }
};

/// For each gate, the inputs of the LUT whose output it is. A gate that is no LUT's output has
/// none.
///
/// Like a synthesis tool, this first finds the fewest levels of LUTs that each region can do with,
/// and then saves LUTs wherever that adds no level. No LUT spans two regions.
std::vector<Cut> map_to_luts(const GateGraph& graph, int lut_inputs);

/// What a LUT adds to a path, in the rows `lut` and `slack`.
struct LutDelay {
  float luts = 1;
  float slack = 0;
};

/// For each LUT, what synthesis is likely to make of it. It spends a level that the module has to
/// spare, and more in deep logic, but it restructures a chain that is deeper still.
std::vector<LutDelay> likely_delays(const GateGraph& graph, const std::vector<Cut>& cuts);

}  // namespace aessim::cost
