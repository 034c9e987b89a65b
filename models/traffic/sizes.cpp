#include "models/traffic/sizes.h"

#include <algorithm>
#include <numeric>

namespace aessim {
namespace {

/// Smooth weighted round robin.
class SizeDealer {
 public:
  explicit SizeDealer(const std::vector<WeightedSize>& sizes) {
    hands_.reserve(sizes.size());
    for (const WeightedSize& entry : sizes) {
      total_ +=
          hands_.emplace_back(Hand{entry.size, static_cast<std::int64_t>(entry.weight)}).weight;
    }
  }

  Bytes operator()() {
    Hand* richest = hands_.data();
    std::int64_t most = INT64_MIN;
    for (Hand& hand : hands_) {
      if ((hand.credit += hand.weight) <= most) continue;
      most = hand.credit;
      richest = &hand;
    }
    richest->credit = most - total_;
    return richest->size;
  }

 private:
  struct Hand {
    Bytes size;
    std::int64_t weight = 0;
    std::int64_t credit = 0;
  };

  std::vector<Hand> hands_;
  std::int64_t total_ = 0;
};

}  // namespace

SizeSequence dealt_sizes(const std::vector<WeightedSize>& mix) { return SizeDealer(mix); }

SizeCycle short_cycle_of(std::vector<WeightedSize> mix) {
  constexpr std::uint64_t kPreciseWeight = 500;
  std::uint64_t common = 0;
  std::uint64_t least = UINT64_MAX;
  for (const WeightedSize& entry : mix) {
    common = std::gcd(common, entry.weight);
    least = std::min(least, entry.weight);
  }
  const std::uint64_t divisor = std::max({common, least / kPreciseWeight, std::uint64_t{1}});
  std::uint64_t length = 0;
  for (WeightedSize& entry : mix) length += entry.weight = (entry.weight + divisor / 2) / divisor;
  return {dealt_sizes(mix), length};
}

}  // namespace aessim
