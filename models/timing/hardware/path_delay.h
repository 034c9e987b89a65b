#pragma once

#include "models/design/layout.h"
#include "models/traffic/statistics.h"

namespace aessim {

/// The time along part of the route of a block that meets no other.
struct PathDelay {
  Cycles work;
  Cycles key_wait;
};

PathDelay path_delay(const CoreLayout& layout, std::size_t first_visit, std::size_t last_visit);

/// Where the first block's simulated `latency` went.
std::vector<LatencyPart> split_latency(const CoreLayout& layout, Cycles latency);

}  // namespace aessim
