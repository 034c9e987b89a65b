#include "models/circuits/sbox/affine_maps.h"

#include <algorithm>

#include "models/circuits/sbox/normal_basis.h"
#include "models/circuits/sbox/shared_xors.h"

namespace aessim::circuits {
namespace {

using Bits = std::vector<Signal>;  ///< The lowest first.
using ByteMap = std::function<unsigned(unsigned)>;

Signal word_of(Bits bits) {
  std::reverse(bits.begin(), bits.end());
  return netlist::concat(bits);
}

/// Each map's value. The maps are affine, and share their XORs.
std::vector<Signal> mapped(const std::string& name, Signal x, const std::vector<ByteMap>& maps) {
  std::vector<unsigned> sums;
  for (const ByteMap& map : maps) {
    for (int to = 0; to < 8; ++to) {
      unsigned& sum = sums.emplace_back();
      for (int bit = 0; bit < x.bits; ++bit) sum |= ((map(1U << bit) ^ map(0)) >> to & 1) << bit;
    }
  }
  const Bits linear = shared_xors(name, x, sums);
  auto next = linear.begin();
  std::vector<Signal> words;
  for (const ByteMap& map : maps) {
    Bits bits;
    for (int to = 0; to < 8; ++to) bits.push_back(*next++ ^ constant(1, map(0) >> to & 1));
    words.push_back(word_of(bits));
  }
  return words;
}

/// The same for the directions that are built.
Signal changed_basis(const std::string& name, const DirectionSelect& direction, Signal x,
                     const ByteMap& forward, const ByteMap& inverse) {
  if (direction.built != Directions::both)
    return named(name, mapped(name, x, {direction.encrypts() ? forward : inverse}).front());
  const auto ways = mapped(name + "_way", x, {forward, inverse});
  return named(name, direction.pick(ways[0], ways[1]));
}

/// An S-box is an inversion and an affine map, so either table less an inversion is that map.
std::uint8_t inverted(unsigned code) { return reciprocal(normal_basis().value[code]); }

}  // namespace

Signal sums_of(const std::string& name, Signal x, const std::vector<unsigned>& masks) {
  return named(name, word_of(shared_xors(name, x, masks)));
}

Signal into_normal_basis(const std::string& name, const DirectionSelect& direction, Signal x) {
  const field::ByteTable& coordinates = normal_basis().coordinates;
  return changed_basis(
      name, direction, x, [&](unsigned byte) { return coordinates[byte]; },
      [&](unsigned byte) { return coordinates[inverted(coordinates[field::kInverseSbox[byte]])]; });
}

Signal from_normal_basis(const std::string& name, const DirectionSelect& direction,
                         Signal inverse) {
  return changed_basis(
      name, direction, inverse, [](unsigned code) { return field::kSbox[inverted(code)]; },
      [](unsigned code) { return normal_basis().value[code]; });
}

}  // namespace aessim::circuits
