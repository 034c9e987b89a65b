#pragma once

#include <cstddef>
#include <cstdint>

namespace aessim {

/// What a generator's state goes up by, from one word to the next.
inline constexpr std::uint64_t kGoldenStep = 0x9e3779b97f4a7c15;

/// The finaliser of Steele, Lea and Flood's SplitMix64.
constexpr std::uint64_t scramble(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

/// The word of a state, by the mixing step of Wang Yi's wyrand.
std::uint64_t random_word(std::uint64_t state);

/// Writes `count` words, little-endian: that of `state`, and those of the states after it.
void write_random_words(std::uint64_t state, std::uint8_t* bytes, std::size_t count);

}  // namespace aessim
