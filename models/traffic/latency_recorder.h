#pragma once

#include <optional>
#include <vector>

#include "models/traffic/statistics.h"

namespace aessim {

/// Collects message latencies in bounded memory. The mean and the maximum are exact. So is the 99th
/// percentile (by nearest rank) of up to `kExactMessages`; past that it is at most 0.1% high.
class LatencyRecorder {
 public:
  static constexpr std::size_t kExactMessages = 1 << 16;

  void record(Cycles latency);
  /// None before the first message.
  [[nodiscard]] std::optional<MessageLatency> summary() const;

 private:
  struct Bucket {
    std::uint64_t count = 0;
    Cycles largest{0};
  };

  void count_in_bucket(Cycles latency);
  [[nodiscard]] Cycles at_rank(std::uint64_t rank) const;

  std::uint64_t count_ = 0;
  __uint128_t sum_ = 0;
  Cycles max_{0};
  Cycles min_ = kNever;
  std::vector<Cycles> first_latencies_;
  std::vector<Bucket> buckets_;  ///< 1024 for each power of two, once there are too many to keep.
};

}  // namespace aessim
