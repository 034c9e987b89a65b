#pragma once

#include <algorithm>
#include <optional>

#include "models/timing/multicore/run_timing.h"
#include "models/traffic/latency_recorder.h"

namespace aessim {

/// Gathers a run's latencies and its interval from where its messages were placed.
class ResultTimes {
 public:
  /// Throws InputError if the message ends too late to count.
  void add_message(Cycles arrival, Time end) {
    latencies_.record(std::max(whole_cycles(end), arrival) - arrival);
  }

  /// Of a message with data, in the run's time. Messages may come in any order.
  void add_blocks(const Milestones& milestones) {
    if (!first_latency_ || milestones.first_result < first_result_) {
      first_latency_ = whole_cycles(milestones.first_latency);
      first_result_ = milestones.first_result;
    }
    last_result_ = std::max(last_result_, milestones.last_result);
  }

  /// Both of those, for a message that was placed in real time.
  void add(const Placement& placement, Cycles arrival, bool has_data) {
    add_message(arrival, placement.end);
    if (!has_data) return;
    const Milestones& own = placement.plan->milestones();
    add_blocks({own.first_latency, placement.plan_start + own.first_result,
                placement.plan_start + own.last_result});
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
