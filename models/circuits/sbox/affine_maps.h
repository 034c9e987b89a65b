#pragma once

#include <string>
#include <vector>

#include "models/circuits/signals.h"

/// The linear logic on both sides of an inversion in the normal basis.
namespace aessim::circuits {

/// A bit for each mask, the first lowest: the sum of the bits of `x` that the mask has.
Signal sums_of(const std::string& name, Signal x, const std::vector<unsigned>& masks);

/// What an S-box must invert, as its coordinates.
Signal into_normal_basis(const std::string& name, const DirectionSelect& direction, Signal x);

/// The S-box's result, from the coordinates of the inverse.
Signal from_normal_basis(const std::string& name, const DirectionSelect& direction, Signal inverse);

}  // namespace aessim::circuits
