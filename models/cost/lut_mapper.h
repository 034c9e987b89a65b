#pragma once

#include "models/netlist/lowering.h"

namespace aessim::cost {

using netlist::GateId;
using netlist::Literal;

/// A module's logic in a technology's own cells: LUTs, or else the gates as they are.
struct LogicCells {
  struct Cell {
    std::uint32_t first_input = 0;
    /// None for a gate that is no cell's output.
    std::uint8_t input_count = 0;
    /// What it adds to a path, in the row `slack` and in its own.
    std::uint8_t slack = 0;
    float levels = 1;
  };

  /// For each gate.
  std::vector<Cell> cells;
  std::vector<Literal> inputs;

  [[nodiscard]] netlist::Literals inputs_of(GateId id) const {
    return {inputs.data() + cells[id].first_input, cells[id].input_count};
  }
  [[nodiscard]] std::size_t bytes() const {
    return cells.capacity() * sizeof(Cell) + inputs.capacity() * sizeof(Literal);
  }
};

/// Like a synthesis tool, this first finds the fewest levels of LUTs that each output of a region
/// can do with, and then saves LUTs wherever that adds no level. No LUT spans two regions, and a
/// region that is just like one that was mapped lately is not mapped again.
LogicCells map_to_luts(const netlist::Module& module, const netlist::ModuleGates& graph,
                       int lut_inputs);

}  // namespace aessim::cost
