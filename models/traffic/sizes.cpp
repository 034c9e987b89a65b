#include "models/traffic/sizes.h"

#include <algorithm>
#include <numeric>

namespace aessim {
namespace {

/// Smooth weighted round robin.
class SizeDealer {
 public:
  explicit SizeDealer(const std::vector<WeightedSize>& sizes)
      : sizes_(sizes), credits_(sizes.size()) {}

  Bytes operator()() {
    std::int64_t total = 0;
    for (std::size_t i = 0; i < sizes_.size(); ++i) {
      credits_[i] += static_cast<std::int64_t>(sizes_[i].weight);
      total += static_cast<std::int64_t>(sizes_[i].weight);
    }
    const auto richest = std::max_element(credits_.begin(), credits_.end());
    *richest -= total;
    return sizes_[static_cast<std::size_t>(richest - credits_.begin())].size;
  }

 private:
  std::vector<WeightedSize> sizes_;
  std::vector<std::int64_t> credits_;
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
