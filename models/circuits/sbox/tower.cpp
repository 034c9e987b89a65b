#include "models/circuits/sbox/tower.h"

#include <bitset>
#include <optional>

namespace aessim::circuits {
namespace {

std::uint8_t multiply_in_tower(std::uint8_t a, std::uint8_t b, std::uint8_t lambda) {
  const auto product = [&](int a_shift, int b_shift) {
    return multiply_nibbles((a >> a_shift) & 15, (b >> b_shift) & 15);
  };
  const int high = product(4, 4) ^ product(4, 0) ^ product(0, 4);
  const int low = product(0, 0) ^ multiply_nibbles(product(4, 4), lambda);
  return static_cast<std::uint8_t>(high << 4 | low);
}

bool irreducible(std::uint8_t lambda) {
  for (std::uint8_t y = 0; y < 16; ++y) {
    if ((multiply_nibbles(y, y) ^ y) == lambda) return false;
  }
  return true;
}

BitMatrix inverse_of(const BitMatrix& matrix) {
  BitMatrix inverse{};
  for (int byte = 1; byte < 256; ++byte) {
    const std::uint8_t image = image_of(matrix, static_cast<std::uint8_t>(byte));
    for (std::size_t bit = 0; bit < 8; ++bit) {
      if (image == 1 << bit) inverse[bit] = static_cast<std::uint8_t>(byte);
    }
  }
  return inverse;
}

/// FIPS-197 equation 5.1: each bit is spread over itself and the four above it.
BitMatrix then_affine(BitMatrix matrix) {
  BitMatrix affine{};
  for (std::size_t bit = 0; bit < 8; ++bit) {
    affine[bit] = static_cast<std::uint8_t>(0x1f << bit | 0x1f >> (8 - bit));
  }
  for (std::uint8_t& column : matrix) column = image_of(affine, column);
  return matrix;
}

/// Sending x to `root` is an isomorphism if that is a root of x^8 + x^4 + x^3 + x + 1.
std::optional<Tower> tower_with(std::uint8_t lambda, std::uint8_t root) {
  Tower tower;
  tower.lambda = lambda;
  std::uint8_t power = 1;
  for (std::uint8_t& column : tower.into) {
    column = power;
    power = multiply_in_tower(power, root, lambda);
  }
  if (power != image_of(tower.into, 0x1b)) return std::nullopt;
  tower.out_of = inverse_of(tower.into);
  tower.out_of_then_affine = then_affine(tower.out_of);
  tower.unaffine_then_into = inverse_of(tower.out_of_then_affine);
  return tower;
}

std::size_t ones_in(const Tower& tower) {
  std::size_t ones = 0;
  for (const BitMatrix& matrix :
       {tower.into, tower.out_of, tower.out_of_then_affine, tower.unaffine_then_into}) {
    for (const std::uint8_t column : matrix) ones += std::bitset<8>(column).count();
  }
  return ones;
}

Tower search_towers() {
  Tower best;
  for (std::uint8_t lambda = 1; lambda < 16; ++lambda) {
    if (!irreducible(lambda)) continue;
    for (int root = 2; root < 256; ++root) {
      const std::optional<Tower> tower = tower_with(lambda, static_cast<std::uint8_t>(root));
      if (tower && (best.lambda == 0 || ones_in(*tower) < ones_in(best))) best = *tower;
    }
  }
  return best;
}

}  // namespace

std::uint8_t multiply_nibbles(std::uint8_t a, std::uint8_t b) {
  std::uint8_t product = 0;
  for (; b != 0; b >>= 1, a = static_cast<std::uint8_t>(a << 1 ^ (a >> 3) * 0x13)) {
    if ((b & 1) != 0) product ^= a;
  }
  return product;
}

std::uint8_t image_of(const BitMatrix& matrix, std::uint8_t byte) {
  std::uint8_t image = 0;
  for (std::size_t bit = 0; bit < 8; ++bit) {
    if ((byte >> bit & 1) != 0) image ^= matrix[bit];
  }
  return image;
}

const Tower& cheapest_tower() {
  static const Tower tower = search_towers();
  return tower;
}

}  // namespace aessim::circuits
