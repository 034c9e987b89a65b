#pragma once

#include <string>

#include "models/design/design.h"
#include "models/timing/multicore/time_use.h"

namespace aessim {

/// What limited a run on threads, in words. `waiting` is its time with no message to work on.
std::string thread_bottleneck(const Design& design, const TimeUse& use, Time waiting);

}  // namespace aessim
