#pragma once

#include <functional>

#include "models/design/workload_spec.h"

namespace aessim {

/// Gives the sizes of messages in turn, without end. A copy goes on from the same place.
using SizeSequence = std::function<Bytes()>;

/// Sizes that come round again after `length` messages.
struct SizeCycle {
  SizeSequence next;
  std::uint64_t length = 1;
};

/// Deals a mix out evenly, so that every run of as many messages as the weights add up to holds
/// each size exactly as often as its weight.
SizeSequence dealt_sizes(const std::vector<WeightedSize>& mix);

/// The same in as short a cycle as keeps each weight within 0.1%. Weights are often the counts of a
/// histogram, which add up to millions.
SizeCycle short_cycle_of(std::vector<WeightedSize> mix);

}  // namespace aessim
