#pragma once

#include <array>
#include <cstdint>

/// AES's field as GF(16)[y] / (y^2 + y + lambda), over GF(16) = GF(2)[x] / (x^4 + x + 1). A byte is
/// high * y + low, and its inverse is (high * y + high + low) / norm, where
/// norm = lambda * high^2 + low * (high + low).
namespace aessim::circuits {

/// A linear map of bytes: element i is the image of bit i.
using BitMatrix = std::array<std::uint8_t, 8>;

inline constexpr std::uint8_t kAffineConstant = 0x63;

struct Tower {
  std::uint8_t lambda = 0;
  BitMatrix into{};
  BitMatrix out_of{};
  /// The S-box's affine map, without its constant, merged with a change of basis.
  BitMatrix out_of_then_affine{};
  BitMatrix unaffine_then_into{};
};

/// Of the 64 such towers and bases, the one whose four matrices need the fewest XOR gates.
const Tower& cheapest_tower();

std::uint8_t multiply_nibbles(std::uint8_t a, std::uint8_t b);
std::uint8_t image_of(const BitMatrix& matrix, std::uint8_t byte);

}  // namespace aessim::circuits
