#pragma once

#include "models/cost/lut_mapper.h"

namespace aessim::cost {

/// Among standard cells, a gate's slack is in such shares of the row `boundary`.
inline constexpr int kSlackInABoundary = 3;

/// Each gate stands for its share of a library's cells. ABC minds only a region's deepest output,
/// and saves area on the others, so a gate has the slack that it would as an output.
LogicCells map_to_gates(const netlist::ModuleGates& graph);

}  // namespace aessim::cost
