#include "models/circuits/sbox/affine_maps.h"

#include <algorithm>

#include "models/circuits/sbox/normal_basis.h"
#include "models/circuits/sbox/shared_xors.h"

namespace aessim::circuits {
namespace {

using Bits = std::vector<Signal>;  ///< The lowest first.
using ByteMap = std::function<unsigned(unsigned)>;

std::vector<unsigned> each_bit() { return {1, 2, 4, 8, 16, 32, 64, 128}; }

unsigned parity(unsigned bits) { return static_cast<unsigned>(__builtin_parity(bits)); }

/// The parities that `masks` pick from each map's value, as words. The maps are affine, and share
/// their XORs.
std::vector<Signal> mapped(const std::string& name, Signal x, const std::vector<ByteMap>& maps,
                           const std::vector<unsigned>& masks) {
  std::vector<unsigned> sums;
  for (const ByteMap& map : maps) {
    for (const unsigned mask : masks) {
      unsigned& sum = sums.emplace_back();
      for (int bit = 0; bit < x.bits; ++bit) sum |= parity((map(1U << bit) ^ map(0)) & mask) << bit;
    }
  }
  const Bits linear = shared_xors(name, x, sums);
  auto next = linear.begin();
  std::vector<Signal> words;
  for (const ByteMap& map : maps) {
    Bits bits;
    for (const unsigned mask : masks) bits.push_back(*next++ ^ constant(1, parity(map(0) & mask)));
    words.push_back(word_of(bits));
  }
  return words;
}

/// The same for the directions that are built. With both, they are chosen between a byte wide.
Signal changed_basis(const std::string& name, const DirectionSelect& direction, Signal x,
                     const ByteMap& forward, const ByteMap& inverse,
                     const std::vector<unsigned>& masks) {
  if (direction.built != Directions::both)
    return named(name, mapped(name, x, {direction.encrypts() ? forward : inverse}, masks).front());
  const auto ways = mapped(name + "_way", x, {forward, inverse}, each_bit());
  return sums_of(name, named(name + "_byte", direction.pick(ways[0], ways[1])), masks);
}

/// An S-box is an inversion and an affine map, so either table less an inversion is that map.
std::uint8_t inverted(unsigned code) {
  const std::uint8_t element = normal_basis().value[code];
  std::uint8_t inverse = 0;
  while (element != 0 && field::multiply(element, inverse) != 1) ++inverse;
  return inverse;
}

}  // namespace

Signal word_of(std::vector<Signal> bits) {
  std::reverse(bits.begin(), bits.end());
  return netlist::concat(bits);
}

Signal sums_of(const std::string& name, Signal x, const std::vector<unsigned>& masks) {
  return named(name, word_of(shared_xors(name, x, masks)));
}

Signal into_normal_basis(const std::string& name, const DirectionSelect& direction, Signal x,
                         const std::vector<unsigned>& masks) {
  const field::ByteTable& coordinates = normal_basis().coordinates;
  return changed_basis(
      name, direction, x, [&](unsigned byte) { return coordinates[byte]; },
      [&](unsigned byte) { return coordinates[inverted(coordinates[field::kInverseSbox[byte]])]; },
      masks.empty() ? each_bit() : masks);
}

Signal from_normal_basis(const std::string& name, const DirectionSelect& direction,
                         Signal inverse) {
  return changed_basis(
      name, direction, inverse, [](unsigned code) { return field::kSbox[inverted(code)]; },
      [](unsigned code) { return normal_basis().value[code]; }, each_bit());
}

}  // namespace aessim::circuits
