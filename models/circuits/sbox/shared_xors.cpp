#include "models/circuits/sbox/shared_xors.h"

#include <algorithm>
#include <bitset>
#include <climits>

namespace aessim::circuits {

std::vector<XorStep> xor_steps(int bits, const std::vector<unsigned>& masks) {
  // For every sum, the fewest made ones that add up to it.
  std::vector<int> terms(std::size_t{1} << bits);
  std::vector<unsigned> made;
  std::vector<XorStep> steps;
  for (int bit = 0; bit < bits; ++bit) made.push_back(1U << bit);
  for (unsigned sum = 0; sum < terms.size(); ++sum)
    terms[sum] = static_cast<int>(std::bitset<16>(sum).count());

  // A wanted sum comes first. Otherwise the best gate leaves the fewest terms in all, and of two
  // such, the one that leaves them unevenly, as some sum is then nearly done.
  const auto work_left_after = [&](unsigned sum) {
    std::pair left{0, 0};
    for (const unsigned mask : masks) {
      if (mask == sum) return std::pair{0, 0};
      const int count = std::min(terms[mask], terms[mask ^ sum] + 1);
      left = {left.first + count, left.second - count * count};
    }
    return left;
  };
  while (std::any_of(masks.begin(), masks.end(), [&](unsigned mask) { return terms[mask] > 1; })) {
    std::pair least{INT_MAX, 0};
    std::pair best{0U, 0U};
    for (auto a = made.begin(); a != made.end(); ++a) {
      for (auto b = made.begin(); b != a; ++b) {
        if (terms[*a ^ *b] <= 1) continue;
        if (const auto left = work_left_after(*a ^ *b); left < least) {
          least = left;
          best = {*a, *b};
        }
      }
    }
    const unsigned sum = best.first ^ best.second;
    steps.push_back(best);
    made.push_back(sum);
    for (unsigned other = 0; other < terms.size(); ++other)
      terms[other] = std::min(terms[other], terms[other ^ sum] + 1);
  }
  return steps;
}

std::vector<Signal> shared_xors(const std::string& name, Signal x,
                                const std::vector<unsigned>& masks) {
  std::vector<Signal> nets(std::size_t{1} << x.bits);
  nets[0] = kLow;
  for (int bit = 0; bit < x.bits; ++bit) nets[1U << bit] = x.bit(bit);
  int number = 0;
  for (const auto& [a, b] : xor_steps(x.bits, masks))
    nets[a ^ b] = named(name + std::to_string(number++), nets[a] ^ nets[b]);
  std::vector<Signal> sums;
  sums.reserve(masks.size());
  for (const unsigned mask : masks) sums.push_back(nets[mask]);
  return sums;
}

}  // namespace aessim::circuits
