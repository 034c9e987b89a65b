#pragma once

#include <string>
#include <vector>

#include "sim/synth/synthesis.h"

// A design's estimate beside its measurement.

namespace aessim {

/// The places, among the result's fields, of those that a synthesis settles with no workload.
const std::vector<std::size_t>& synthesis_fields();

std::string comparison_text(const PricedConfig& config, const Synthesis& synthesis);
std::string comparison_json(const PricedConfig& config, const Synthesis& synthesis);

}  // namespace aessim
