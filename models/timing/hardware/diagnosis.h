#pragma once

#include "models/design/layout.h"
#include "models/timing/hardware/ghash_timing.h"
#include "models/timing/hardware/waits.h"
#include "models/traffic/links.h"
#include "models/traffic/statistics.h"

namespace aessim {

/// What was observed of a finished run, besides its totals.
struct Observations {
  const CoreLayout& layout;
  const CipherSpec& cipher;
  const RunStatistics& totals;
  std::size_t lanes;
  WaitTimes waits;
  const GhashTiming* ghash;
  HostLink host;
};

/// The cycles between a lane's blocks while it is kept fed, as its slowest part sets them.
double steady_interval(const CoreLayout& layout);

/// What limited the run's throughput, in words, leaving aside any wait for messages to arrive.
std::string describe_bottleneck(const Observations& run);

}  // namespace aessim
