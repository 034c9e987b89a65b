#include "models/traffic/key_sequence.h"

#include <cmath>
#include <utility>

#include "models/traffic/sources.h"

namespace aessim {

std::uint64_t KeySequence::next() {
  if (order_ == KeyOrder::round_robin) {
    return std::exchange(turn_, turn_ + 1 == keys_ ? 0 : turn_ + 1);
  }
  if (order_ == KeyOrder::zipf) return zipf_rank() - 1;
  return static_cast<std::uint64_t>(fraction() * static_cast<double>(keys_));
}

double KeySequence::fraction() {
  // The seed is inverted so that the keys are unrelated to the messages' data.
  return std::ldexp(static_cast<double>(seeded_word(~seed_, draws_++) >> 11), -53);
}

/// A log-uniform number falls between k and k + 1 with weight ln(1 + 1/k), and rejection turns that
/// into 1/k. So there is no table, however many the keys.
std::uint64_t KeySequence::zipf_rank() {
  const auto keys = static_cast<double>(keys_);
  while (true) {
    const double rank = std::floor(std::pow(keys + 1, fraction()));
    if (rank <= keys && fraction() * rank * std::log1p(1 / rank) <= std::log(2.0)) {
      return static_cast<std::uint64_t>(rank);
    }
  }
}

}  // namespace aessim
