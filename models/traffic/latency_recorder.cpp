#include "models/traffic/latency_recorder.h"

#include <algorithm>

namespace aessim {

void LatencyRecorder::record(Cycles latency) {
  sum_ += latency.count();
  max_ = std::max(max_, latency);
  min_ = std::min(min_, latency);
  if (++count_ <= kExactMessages) return first_latencies_.push_back(latency);
  for (const Cycles kept : first_latencies_) count_in_bucket(kept);
  first_latencies_.clear();
  count_in_bucket(latency);
}

void LatencyRecorder::count_in_bucket(Cycles latency) {
  constexpr int kKeptBits = 11;
  const int dropped_bits = std::max(64 - __builtin_clzll(latency.count() | 1) - kKeptBits, 0);
  const std::size_t index = (static_cast<std::size_t>(dropped_bits) << (kKeptBits - 1)) +
                            (latency.count() >> dropped_bits);
  if (index >= buckets_.size()) buckets_.resize(index + 1);
  ++buckets_[index].count;
  buckets_[index].largest = std::max(buckets_[index].largest, latency);
}

Cycles LatencyRecorder::at_rank(std::uint64_t rank) const {
  if (buckets_.empty()) {
    std::vector<Cycles> latencies = first_latencies_;
    const auto wanted = latencies.begin() + static_cast<std::ptrdiff_t>(rank - 1);
    std::nth_element(latencies.begin(), wanted, latencies.end());
    return *wanted;
  }
  for (const Bucket& bucket : buckets_) {
    if (rank <= bucket.count) return bucket.largest;
    rank -= bucket.count;
  }
  return max_;
}

std::optional<MessageLatency> LatencyRecorder::summary() const {
  if (count_ == 0) return std::nullopt;
  return MessageLatency{
      static_cast<double>(static_cast<long double>(sum_) / static_cast<long double>(count_)),
      at_rank(count_ - count_ / 100), max_, min_};
}

}  // namespace aessim
