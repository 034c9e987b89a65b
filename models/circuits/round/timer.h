#pragma once

#include "models/circuits/signals.h"

namespace aessim::circuits {

/// Counts the cycles of a job. `tick` is 0 in the cycle of `start` and whenever there is no job,
/// and `busy` is high in the job's other cycles. A job of one cycle needs no hardware.
struct Timer {
  Signal start = kLow;
  Signal tick;
  Signal busy = kLow;
  std::uint64_t cycles = 1;  ///< Of the longest job.

  Timer() = default;
  Timer(Builder& builder, const std::string& name, Signal reset, std::uint64_t longest);
  /// Completes the counter. `last` is the job's last tick, if jobs differ.
  void start_on(Builder& builder, Signal when, Signal last = {});

  /// Whether the tick is from `first` up to but not including `end`. Idling counts as tick 0, so
  /// this is quick, and fit for a select.
  [[nodiscard]] Signal within(std::uint64_t first, std::uint64_t end) const;
  /// The same, and low when idle, as an enable needs.
  [[nodiscard]] Signal during(std::uint64_t first, std::uint64_t end) const;
  /// The ticks since `first`, modulo `count`, which is a power of two.
  [[nodiscard]] Signal since(std::uint64_t first, std::uint64_t count) const;

 private:
  std::string name_;
  Signal reset_;
};

/// `counter - first`, modulo `count`, which is a power of two.
Signal counted_from(Signal counter, std::uint64_t first, std::uint64_t count);

}  // namespace aessim::circuits
