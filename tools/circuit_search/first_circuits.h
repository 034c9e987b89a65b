#pragma once

#include <cstddef>
#include <vector>

#include "models/circuits/found/gate_list.h"

/// The plain circuits that a search starts from.
namespace aessim::search {

using circuits::found::GateList;

/// A byte can be multiplied by any constant, and squared any number of times, before it is
/// inverted, as the linear map that follows undoes both. These are the S-boxes for all 2,040 such
/// ways, the smallest first.
std::vector<GateList> first_sboxes(bool inverse);

/// The inverse of the S-box's affine map.
GateList first_inverse_affine();

/// The first row is in the top byte.
GateList first_mix_column();

}  // namespace aessim::search
