#pragma once

#include "models/circuits/engine/engine_parts.h"
#include "models/circuits/engine/engine_ports.h"

namespace aessim::circuits {

/// Holds one of the mode's tags, and hands it out or checks it. Returns whether it can take one.
Signal add_tag_unit(EngineParts& parts, const EnginePorts& ports, const ModeCircuit& mode);

}  // namespace aessim::circuits
