#pragma once

#include <functional>

#include "models/design/design.h"
#include "models/traffic/statistics.h"

namespace aessim {

/// Whether a result must have its tag, which takes the data to compute.
enum class Tag { wanted, unwanted };

/// What `simulate` returns, from `evaluate`: it can be called often, and on any thread. It
/// processes the data only where the result depends on it. `checkpoint` is called now and then, and
/// may throw to end the run.
RunStatistics evaluate_workload(const Design& design, Tag tag = Tag::wanted,
                                const std::function<void()>& checkpoint = nullptr);

}  // namespace aessim
