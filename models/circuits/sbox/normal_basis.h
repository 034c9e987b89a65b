#pragma once

#include <array>
#include <cstdint>

#include "models/cipher/field.h"

/// AES's field as GF(((2^2)^2)^2) in normal bases, after Canright (CHES 2005). A byte is
/// a * Y + b * Y^16, where Y + Y^16 = 1 and a and b are nibbles in GF(16). Its norm is
/// a * b + (a + b)^2 * Y^17, and its inverse is (b * Y + a * Y^16) / norm.
namespace aessim::circuits {

/// In AES's field.
std::uint8_t raised(std::uint8_t x, int exponent);
/// 0 for 0.
inline std::uint8_t reciprocal(std::uint8_t x) { return raised(x, 254); }

/// Karatsuba's method, twice, multiplies two nibbles with nine ANDs. Each takes this sum of the
/// bits of both.
inline constexpr std::array<unsigned, 9> kFactors{1, 2, 3, 4, 8, 12, 5, 10, 15};

struct NormalBasis {
  /// The byte of AES's field that has the coordinates {a, b}, and the other way round.
  field::ByteTable value{};
  field::ByteTable coordinates{};
  /// For each bit of a product of nibbles, the ANDs that add up to it.
  std::array<unsigned, 4> product{};
};

/// The first of the 16 such bases. Counting terms does not foretell which synthesises smallest.
const NormalBasis& normal_basis();

}  // namespace aessim::circuits
