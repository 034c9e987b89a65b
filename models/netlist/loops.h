#pragma once

#include "models/netlist/module.h"

namespace aessim::netlist {

/// Fills in what each output of a swept module follows. Throws std::logic_error for a live wire
/// with no driver, and for a combinational loop, with the names of the nets on it.
void trace_combinational_paths(Module& module);

}  // namespace aessim::netlist
