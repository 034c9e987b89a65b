#pragma once

#include <optional>

#include "models/design/design.h"
#include "models/timing/job.h"
#include "models/traffic/sizes.h"
#include "models/traffic/statistics.h"
#include "models/traffic/traffic.h"

namespace aessim {

/// A design's workload, with its files open.
struct Workload {
  /// The sizes of its messages, which only a stream cannot tell beforehand.
  struct Sizes {
    SizeSequence in_run;
    std::uint64_t messages = 0;
    /// As they would be if the workload went on without end.
    SizeCycle repeated;
  };

  MessageContents contents;
  /// The whole payload, as nearly as it is known beforehand.
  std::optional<double> bytes;
  std::optional<Sizes> sizes;
  bool one_message = true;
  std::shared_ptr<const CaptureSummary> capture{};
};

/// Throws InputError for a file that cannot be read, or a run that is sure to be too long to count.
/// `checkpoint` is called now and then, here and below, and may throw to end the work.
Workload open_workload(const Design& design, const std::function<void()>& checkpoint = nullptr);

/// Has `run` do the workload's job, to which it may add an output and watchers. Under an offered
/// rate the result gains its `line` figures, and its bottleneck is what limits the sustained rate.
RunStatistics run_workload(const Design& design, const Workload& workload,
                           const std::function<RunStatistics(Job&)>& run,
                           const std::function<void()>& checkpoint = nullptr);

}  // namespace aessim
