#pragma once

#include "models/design/workload_spec.h"

// What brings messages to a design. Both take them in order, and throw InputError past kLongestRun.

namespace aessim {

/// A line at the offered rate. A message arrives whole when it has carried all those before it.
class Line {
 public:
  /// The workload must have a rate.
  Line(const WorkloadSpec& workload, Frequency clock)
      : bits_per_second_(workload.bits_per_second.value()),
        overhead_(workload.overhead),
        clock_(clock) {}

  /// When the next message arrives.
  Cycles arrival(Bytes size);

 private:
  double bits_per_second_;
  Bytes overhead_;
  Frequency clock_;
  long double carried_bytes_ = 0;
};

/// A host that hands hardware one message at a time: it sets the job up, and then sends the data.
class HostLink {
 public:
  HostLink(const HostSpec& host, Frequency clock);

  [[nodiscard]] bool costs_nothing() const { return setup_cycles_ + cycles_a_byte_ == 0; }
  [[nodiscard]] double setup_cycles() const { return setup_cycles_; }
  [[nodiscard]] double sending_cycles(Bytes size) const { return cycles_a_byte_ * size.real(); }

  /// When the hardware has the whole of the next message.
  Cycles hand_over(Cycles arrival, Bytes size);

 private:
  double setup_cycles_;
  double cycles_a_byte_;
  long double free_at_ = 0;
};

}  // namespace aessim
