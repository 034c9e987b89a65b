#pragma once

#include <optional>

#include "models/timing/multicore/run_timing.h"
#include "models/traffic/latency_recorder.h"

namespace aessim {

/// Gathers a run's latencies and its interval from where its messages were placed.
class ResultTimes {
 public:
  /// Throws InputError if the message ends too late to count.
  void add(const Placement& placement, Cycles arrival, bool has_data) {
    latencies_.record(whole_cycles(placement.end) - arrival);
    if (!has_data) return;
    const Milestones& milestones = placement.plan->milestones();
    if (!first_latency_) {
      first_latency_ = whole_cycles(milestones.first_latency);
      first_result_ = placement.plan_start + milestones.first_result;
    }
    last_result_ = placement.plan_start + milestones.last_result;
  }

  /// `statistics.blocks` must have been counted.
  void report(RunStatistics& statistics) const {
    statistics.latency = first_latency_;
    statistics.message_latency = latencies_.summary();
    if (statistics.blocks < 2) return;
    statistics.interval = static_cast<double>((last_result_ - first_result_) /
                                              static_cast<Time>(statistics.blocks - 1));
  }

 private:
  LatencyRecorder latencies_;
  std::optional<Cycles> first_latency_;
  Time first_result_ = 0;
  Time last_result_ = 0;
};

}  // namespace aessim
