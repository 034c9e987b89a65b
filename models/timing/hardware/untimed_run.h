#pragma once

#include "models/timing/hardware/lane_run.h"

namespace aessim {

/// Carries a job's messages through the lanes in order, and times nothing. The result has the
/// counts of bytes, blocks and messages, and the tag.
RunStatistics run_untimed(const LaneRun& run);

}  // namespace aessim
