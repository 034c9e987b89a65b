#pragma once

#include <algorithm>
#include <boost/endian/conversion.hpp>

#include "models/cipher/block.h"

namespace aessim {

/// A big-endian counter block. Its lowest `Bits` count, and wrap without a carry into the rest.
template <int Bits>
class CounterBlocks {
 public:
  explicit CounterBlocks(__uint128_t first = 0) : value_(first) {}
  explicit CounterBlocks(const Block& first)
      : value_(__uint128_t{boost::endian::load_big_u64(first.data())} << 64 |
               boost::endian::load_big_u64(first.data() + 8)) {}

  void write_next(Block* blocks, std::size_t count) {
    using Halves = std::uint64_t __attribute__((vector_size(kBlockBytes)));
    using boost::endian::native_to_big;
    constexpr __uint128_t kCounting = ~__uint128_t{0} >> (128 - Bits);
    for (std::size_t run = 0; count != 0; blocks += run, count -= run) {
      // Until the lowest byte carries, counting needs no change of byte order.
      const auto low = static_cast<std::uint64_t>(value_);
      run = std::min<std::size_t>(count, 256 - (low & 0xff));
      const Halves one{0, native_to_big(std::uint64_t{1})};
      Halves even{native_to_big(static_cast<std::uint64_t>(value_ >> 64)), native_to_big(low)};
      Halves odd = even + one;
      for (std::size_t i = 0; i + 1 < run; i += 2, even += 2 * one, odd += 2 * one) {
        std::memcpy(blocks + i, &even, sizeof even);
        std::memcpy(blocks + i + 1, &odd, sizeof odd);
      }
      if (run % 2 != 0) std::memcpy(blocks + run - 1, &even, sizeof even);
      value_ = (value_ & ~kCounting) | ((value_ + run) & kCounting);
    }
  }

 private:
  __uint128_t value_;
};

}  // namespace aessim
