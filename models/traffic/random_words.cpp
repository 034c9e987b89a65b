#include "models/traffic/random_words.h"

#include <boost/endian/conversion.hpp>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace aessim {
namespace {

constexpr std::uint64_t kWyrandSecret = 0xe7037ed1a0b428db;

#ifdef __x86_64__
#define AESSIM_AVX512 __attribute__((target("avx512f")))

using EightWords = std::uint64_t __attribute__((vector_size(64)));

AESSIM_AVX512 inline EightWords low_halves_product(EightWords a, EightWords b) {
  return reinterpret_cast<EightWords>(
      _mm512_maskz_mul_epu32(0xff, reinterpret_cast<__m512i>(a), reinterpret_cast<__m512i>(b)));
}

/// `random_word` of each, with the 128-bit product put together from four of 64 bits.
AESSIM_AVX512 inline __m512i random_words(EightWords a) {
  constexpr std::uint64_t kLowHalf = 0xffffffff;
  const EightWords b = a ^ kWyrandSecret;
  const EightWords lowest = low_halves_product(a, b);
  const EightWords first_middle = low_halves_product(a >> 32, b) + (lowest >> 32);
  const EightWords second_middle = low_halves_product(a, b >> 32) + (first_middle & kLowHalf);
  const EightWords high =
      low_halves_product(a >> 32, b >> 32) + (first_middle >> 32) + (second_middle >> 32);
  return reinterpret_cast<__m512i>(high ^ (second_middle << 32) ^ (lowest & kLowHalf));
}

AESSIM_AVX512 void write_by_eights(std::uint64_t state, std::uint8_t* bytes, std::size_t count) {
  EightWords states = EightWords{0, 1, 2, 3, 4, 5, 6, 7} * kGoldenStep + state;
  for (; count >= 8; count -= 8, bytes += sizeof states, states += 8 * kGoldenStep) {
    _mm512_storeu_si512(bytes, random_words(states));
  }
  if (count == 0) return;
  _mm512_mask_storeu_epi64(bytes, static_cast<__mmask8>((1U << count) - 1), random_words(states));
}
#endif

}  // namespace

std::uint64_t random_word(std::uint64_t state) {
  const __uint128_t product = __uint128_t{state} * (state ^ kWyrandSecret);
  return static_cast<std::uint64_t>(product >> 64) ^ static_cast<std::uint64_t>(product);
}

void write_random_words(std::uint64_t state, std::uint8_t* bytes, std::size_t count) {
#ifdef __x86_64__
  // CPUs from before VBMI lower their clock for wide multiplications, which slows all else.
  if (count >= 8 && __builtin_cpu_supports("avx512vbmi"))
    return write_by_eights(state, bytes, count);
#endif
#pragma GCC unroll 4
  for (std::size_t i = 0; i < count; ++i, state += kGoldenStep, bytes += 8) {
    boost::endian::store_little_u64(bytes, random_word(state));
  }
}

}  // namespace aessim
