#pragma once

#include "models/netlist/module.h"

namespace aessim::netlist {

std::vector<CellId> nets_between_regions(const Module& module);

/// The same hardware, with each region moved into a module of its own, MODULE_REGION. Its ports are
/// the nets that cross its edge.
Module with_regions_as_modules(const Module& module);

}  // namespace aessim::netlist
