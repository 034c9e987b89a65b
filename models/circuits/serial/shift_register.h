#pragma once

#include "models/circuits/signals.h"

namespace aessim::circuits {

/// A byte, from `x` to `y` in 3 to 16 cycles. Some FPGAs make each bit of it from one LUT.
ModulePtr shift_register_module(int cycles);

/// `byte`, `cycles` later. Without a clock gate, `moves` should be kHigh: an enable would nearly
/// double an ASIC's flip-flops.
Signal shifted_by(Builder& builder, const std::string& name, Signal byte, int cycles, Signal moves);

}  // namespace aessim::circuits
