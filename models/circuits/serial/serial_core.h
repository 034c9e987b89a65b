#pragma once

#include "models/circuits/signals.h"

namespace aessim::circuits {

/// The core of a design that `is_serial`. Throws Obstacle.
ModulePtr build_serial_core(const Design& design);

}  // namespace aessim::circuits
