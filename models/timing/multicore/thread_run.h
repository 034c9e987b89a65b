#pragma once

#include "models/modes/datapath.h"
#include "models/modes/mode_stream.h"
#include "models/timing/job.h"
#include "models/timing/multicore/pool_timing.h"
#include "models/traffic/statistics.h"

namespace aessim {

/// What moves the data of a run on threads, at the times that the run gives it.
class ThreadWorkers {
 public:
  /// A burst that stays in the first-level cache.
  static constexpr std::size_t kBurstBlocks = 256;

  virtual ~ThreadWorkers() = default;

  [[nodiscard]] virtual const Datapath& datapath() const = 0;
  [[nodiscard]] virtual std::size_t burst_blocks() const { return kBurstBlocks; }
  virtual void begin_message(std::uint64_t /*number*/, Bytes /*size*/, const Placement&) {}
  /// Turns the group's inputs into the cipher's outputs.
  virtual void transform(BlockGroup& group, const UnitThreads& threads) = 0;
  virtual void end_message(const Placement&) {}
  /// A pool's placements are in ideal time, and this tells how that passes.
  virtual void pass(const Stretch&) {}
};

/// Places each message of a job in time, and sends its data to the threads that its plan names. A
/// run without data has no `workers`. The design's cipher must be the job's.
RunStatistics run_threads(const Design& design, const Job& job, ThreadWorkers* workers);

}  // namespace aessim
