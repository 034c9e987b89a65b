#pragma once

#include <string>

#include "models/design/design.h"
#include "models/timing/multicore/time_use.h"

namespace aessim {

/// What limited a run on threads, in words.
std::string thread_bottleneck(const Design& design, const RunTime& run);

}  // namespace aessim
