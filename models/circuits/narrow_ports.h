#pragma once

#include "models/circuits/signals.h"

namespace aessim::circuits {

/// The design of what stands behind the ports. Throws Obstacle.
Design behind_ports(Design design);

/// `wide`, a core with 128-bit ports, behind ports of the design's `port_width`. Each block and
/// each key is gathered in a register, and each result leaves from one.
ModulePtr with_narrow_ports(const Design& design, ModulePtr wide);

}  // namespace aessim::circuits
