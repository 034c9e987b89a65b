#pragma once

#include <vector>

#include "models/netlist/module.h"

// Where a design that gates its clocks has its gates. They change no value in any cycle, so only
// the printer and the models of cost and energy know of them.

namespace aessim::netlist {

/// Registers whose clock runs only when they load or are reset.
struct ClockGate {
  CellId enable = 0;
  CellId reset = 0;
  std::vector<CellId> registers;
};

/// A gate for each set of a region's registers that share an enable and a reset, if that has enough
/// bits to pay for it.
std::vector<ClockGate> clock_gates(const Module& module);

/// Whether each word of a memory has a gate.
bool has_gated_words(const Memory& memory);

}  // namespace aessim::netlist
