#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "models/circuits/signals.h"

namespace aessim::circuits {

/// For each mask, the sum of the bits of `x` that it has, in as few XOR gates as Boyar and
/// Peralta's heuristic finds. `x` has at most 16 bits, and the time doubles with each.
std::vector<Signal> shared_xors(const std::string& name, Signal x,
                                const std::vector<unsigned>& masks);

}  // namespace aessim::circuits
