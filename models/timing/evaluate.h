#pragma once

#include "models/design/design.h"
#include "models/timing/job.h"
#include "models/traffic/statistics.h"

// A design's result from the timing code of the SystemC machines, but with no SystemC. These keep
// no state, so they can be called any number of times, and from any number of threads at once.

namespace aessim {

enum class Payload {
  /// Messages are measured but not read, so there is no output and no tag.
  skipped,
  /// The data passes through the cipher's kernels, and the result is a machine's in full.
  processed,
};

/// Runs a job that has no probe. Data that the mode cannot take throws InputError. Where
/// `counts_depend_on_data`, the payload is processed even if that was not asked for.
RunStatistics evaluate(const Design& design, const Job& job, Payload payload);

/// The same for the design's own seeded messages. Its workload must name no file.
RunStatistics evaluate(const Design& design, Payload payload = Payload::skipped);

/// Whether the data decides how many bytes a run counts, or whether it is accepted at all.
bool counts_depend_on_data(const CipherSpec& cipher);

}  // namespace aessim
