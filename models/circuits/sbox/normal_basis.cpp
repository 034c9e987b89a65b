#include "models/circuits/sbox/normal_basis.h"

namespace aessim::circuits {
namespace {

using field::multiply;

/// The least element that adds up to 1 with its conjugate over GF(2^bits).
std::uint8_t of_trace_one(int bits) {
  std::uint8_t element = 2;
  while (raised(element, 1 << bits) != (element ^ 1)) ++element;
  return element;
}

NormalBasis basis_of(std::uint8_t w, std::uint8_t z, std::uint8_t y) {
  NormalBasis basis;
  for (unsigned bit = 0; bit < 8; ++bit) {
    const auto conjugate = [=](std::uint8_t x, unsigned level) {
      return static_cast<std::uint8_t>(x ^ (bit >> level & 1));
    };
    const std::uint8_t unit = multiply(multiply(conjugate(w, 0), conjugate(z, 1)), conjugate(y, 2));
    for (unsigned lower = 0; lower < 1U << bit; ++lower)
      basis.value[lower + (1U << bit)] = basis.value[lower] ^ unit;
  }
  for (unsigned code = 0; code < 256; ++code)
    basis.coordinates[basis.value[code]] = static_cast<std::uint8_t>(code);
  return basis;
}

/// A nibble n of GF(16) is n * Y + n * Y^16.
unsigned nibble_times(const NormalBasis& basis, unsigned a, unsigned b) {
  return basis.coordinates[multiply(basis.value[17 * a], basis.value[17 * b])] & 15U;
}

void find_product(NormalBasis& basis) {
  for (unsigned ands = 0; ands < 1U << kFactors.size(); ++ands) {
    unsigned matching = 15;
    for (unsigned pair = 0; pair < 16 && matching != 0; ++pair) {
      const unsigned a = 1U << pair / 4;
      const unsigned b = 1U << pair % 4;
      bool sum = false;
      for (std::size_t i = 0; i < kFactors.size(); ++i)
        sum = sum != ((ands >> i & 1) != 0 && (kFactors[i] & a) != 0 && (kFactors[i] & b) != 0);
      matching &= nibble_times(basis, a, b) ^ (sum ? 0 : 15);
    }
    for (unsigned bit = 0; bit < 4; ++bit) {
      if ((matching >> bit & 1) != 0) basis.product[bit] = ands;
    }
  }
}

NormalBasis first_normal_basis() {
  NormalBasis basis = basis_of(of_trace_one(1), of_trace_one(2), of_trace_one(4));
  find_product(basis);
  return basis;
}

}  // namespace

std::uint8_t raised(std::uint8_t x, int exponent) {
  std::uint8_t result = 1;
  for (; exponent > 0; exponent /= 2, x = multiply(x, x)) {
    if (exponent % 2 == 1) result = multiply(result, x);
  }
  return result;
}

const NormalBasis& normal_basis() {
  static const NormalBasis basis = first_normal_basis();
  return basis;
}

}  // namespace aessim::circuits
