#pragma once

#include <optional>
#include <string>
#include <vector>

#include "models/design/design.h"
#include "models/timing/multicore/time_use.h"
#include "models/traffic/statistics.h"

namespace aessim {

/// The work of all threads on one activity.
struct Hotspot {
  std::string name;
  Cycles cycles;
};

struct BusyCores {
  std::size_t cores = 0;
  Cycles cycles;
};

/// What only a run on threads has.
struct ThreadStatistics {
  /// A pool's, or else the most that any message had.
  std::size_t threads = 1;
  /// The time that one thread works on the same messages, over the time that these do.
  std::optional<double> speedup;
  /// Speed-up for each thread.
  std::optional<double> efficiency;
  /// The largest first.
  std::vector<Hotspot> hotspots;
  /// From no cores upwards. They add up to the run's cycles.
  std::vector<BusyCores> busy_cores;
};

/// The names of threads 0 to `count` - 1.
std::vector<std::string> thread_names(const Design& design, std::size_t count);

/// Fills in `cycles`, `key_setup`, `stages`, `bottleneck` and `threads`. `alone` is the time that
/// one thread works on the same messages.
void summarise_threads(const Design& design, const RunTime& run, Time alone,
                       RunStatistics& statistics);

}  // namespace aessim
