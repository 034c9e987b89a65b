#pragma once

#include "models/circuits/signals.h"

/// The masked steps of the S-box's inversion.
///
/// Each is Hadzic and Bloem's HPC3.1 multiplier (TCHES 2025), which is probe-isolating
/// non-interferent under glitches. So it composes with others, and with linear logic on each share,
/// at any order. At first order, `reuses_randomness` trades that proof for fewer random bits.
namespace aessim::circuits {

/// The fresh bits that one of the design's S-boxes takes in each cycle.
int sbox_random_bits(const HardwareSpec& hardware);

/// Step number `step` of the design's S-box, from the shares of `x` to those of `y`, a cycle later.
/// Its `random` is the whole S-box's. One that `stalls` loads only on `enable`.
ModulePtr step_gadget(const HardwareSpec& hardware, std::size_t step, bool stalls);

}  // namespace aessim::circuits
