#pragma once

#include "models/design/design.h"

namespace aessim {

/// Whether the state and the key shift a byte at a time straight from the ports, with nothing in
/// between. Any other core with narrow ports gathers whole blocks and keys behind them.
bool is_serial(const Design& design);

/// The cycles that a block spends in each of the two stages that narrow ports add. 0 without them.
Cycles port_stage_cycles(const Design& design);

/// The same for a key, which always fills the port's register.
Cycles key_port_cycles(const Design& design);

}  // namespace aessim
