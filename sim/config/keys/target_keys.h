#pragma once

#include <optional>

#include "models/cost/estimate.h"
#include "models/design/design.h"
#include "sim/schema/settings.h"

namespace aessim {

KeyList target_keys();

/// Reads `target` and prices a hardware design, once all else has been read. `clock: auto` takes
/// the estimate's `fmax`, and is an error without an estimate.
std::optional<CostEstimate> read_target(Settings& settings, const Design& design);

}  // namespace aessim
