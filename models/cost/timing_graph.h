#pragma once

#include "models/cost/lut_mapper.h"

namespace aessim::cost {

/// A module's paths. Cells that are sure to settle at the same time are one node, so the sixteen
/// bytes of a block, or the ports of many lanes, are timed once.
struct TimingGraph : netlist::GateGraph {
  /// `loads` has, for each gate, the inputs that one bit of it drives.
  TimingGraph(const netlist::Module& module, const netlist::ModuleGates& graph,
              const LogicCells& logic, const std::vector<float>& loads, bool has_luts);

  struct Delay {
    float levels = 0;
    /// In the row `slack`, or among standard cells in `boundary`.
    float extra = 0;
    /// On each of its bits, and their base-2 logarithm.
    float loads = 1;
    float doublings = 0;
    /// How many bits of a source or a register it stands for.
    float bits = 0;
  };

  /// An input of a flip-flop.
  struct End {
    GateId node = 0;
    netlist::CellId cell = 0;
    bool is_enable = false;  ///< Or a reset.
    float pins = 0;
  };

  /// A cell that is read from outside the module's logic.
  struct Sink {
    GateId latest = 0;  ///< As late as its latest bit.
    /// Its run of `sink_bits`. It has none if its bits all settle together, or go in bytes.
    std::uint32_t first_bit = 0;
    std::uint32_t bits = 0;
  };

  /// The node that a source on the other side of a port reads: its own bit's, or else the latest.
  /// The cell is wider than the port where it serves several copies of a module.
  [[nodiscard]] GateId sink_of(netlist::CellId cell, const netlist::Gate& source,
                               int port_bits) const;

  std::vector<Delay> delays;  ///< For each node.
  std::vector<End> ends;
  std::vector<Sink> sinks;  ///< For each cell.
  std::vector<GateId> sink_bits;
};

}  // namespace aessim::cost
