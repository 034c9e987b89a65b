#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "models/circuits/signals.h"

namespace aessim::circuits {

/// One XOR gate, by the masks of the two sums that it adds.
using XorStep = std::pair<unsigned, unsigned>;

/// Gates that make, for each mask, the sum of the bits that it has: as few as Boyar and Peralta's
/// heuristic finds. There are at most 16 bits, and the time doubles with each.
std::vector<XorStep> xor_steps(int bits, const std::vector<unsigned>& masks);

/// Those sums of the bits of `x`.
std::vector<Signal> shared_xors(const std::string& name, Signal x,
                                const std::vector<unsigned>& masks);

}  // namespace aessim::circuits
