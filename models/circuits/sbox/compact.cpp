#include <algorithm>

#include "models/circuits/sbox/normal_basis.h"
#include "models/circuits/sbox/sbox.h"
#include "models/circuits/sbox/shared_xors.h"

namespace aessim::circuits {
namespace {

using Bits = std::vector<Signal>;  ///< The lowest first.
using ByteMap = std::function<unsigned(unsigned)>;

Signal word_of(Bits bits) {
  std::reverse(bits.begin(), bits.end());
  return netlist::concat(bits);
}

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

Signal sums_of(const std::string& name, Signal x, const std::vector<unsigned>& masks) {
  return named(name, word_of(shared_xors(name, x, masks)));
}

/// The same for the directions that are built. With both, they are chosen between a byte wide.
Signal changed_basis(const std::string& name, const DirectionSelect& direction, Signal x,
                     const ByteMap& forward, const ByteMap& inverse,
                     const std::vector<unsigned>& masks) {
  if (direction.built != Directions::both)
    return named(name, mapped(name, x, {direction.encrypts() ? forward : inverse}, masks).front());
  const auto ways = mapped(name + "_way", x, {forward, inverse}, {1, 2, 4, 8, 16, 32, 64, 128});
  return sums_of(name, named(name + "_byte", direction.pick(ways[0], ways[1])), masks);
}

Signal whole_sbox(Builder& module, const DirectionSelect& direction, Signal x) {
  const NormalBasis& basis = normal_basis();
  // An S-box is an inversion and an affine map, so either table less an inversion is that map.
  const auto inverted = [&](unsigned code) {
    const std::uint8_t element = basis.value[code];
    std::uint8_t inverse = 0;
    while (element != 0 && field::multiply(element, inverse) != 1) ++inverse;
    return inverse;
  };
  std::vector<unsigned> wanted;
  for (const unsigned shift : {0U, 4U}) {
    for (const unsigned factor : kFactors) wanted.push_back(factor << shift);
  }
  for (const unsigned rest : basis.square) wanted.push_back(17 * rest);
  const Signal factors = changed_basis(
      "factors", direction, x, [&](unsigned byte) { return basis.coordinates[byte]; },
      [&](unsigned byte) {
        return basis.coordinates[inverted(basis.coordinates[field::kInverseSbox[byte]])];
      },
      wanted);

  // Yosys 0.23 can take for ever to map the whole depth to LUTs at once.
  const InScope inversion(module, {kSubBytes.part, "inversion"});
  const Signal b = factors.low(9);
  const Signal a = factors.low(9, 9);
  Bits products;
  for (int i = 0; i < a.bits; ++i)
    products.push_back((basis.ors >> i & 1) != 0 ? a.bit(i) | b.bit(i) : a.bit(i) & b.bit(i));
  const std::vector<unsigned> product(basis.product.begin(), basis.product.end());
  const Signal norm =
      named("norm", sums_of("ab", named("ands", word_of(products)), product) ^ factors.top(4));

  std::vector<netlist::Table::Entry> inverses;
  for (const std::uint8_t inverse : basis.inverse) inverses.push_back({inverses.size(), inverse});
  const Signal over_norm = sums_of("over_norm", named("inverse", table(norm, 4, inverses)),
                                   {kFactors.begin(), kFactors.end()});
  const Signal high = sums_of("high", named("high_ands", b & over_norm), product);
  const Signal low = sums_of("low", named("low_ands", a & over_norm), product);
  const InScope result(module, {kSubBytes.part, "result"});
  return changed_basis(
      "result", direction, named("quotient", netlist::concat({high, low})),
      [&](unsigned code) { return field::kSbox[inverted(code)]; },
      [&](unsigned code) { return basis.value[code]; }, {1, 2, 4, 8, 16, 32, 64, 128});
}

}  // namespace

const SboxGenerator& compact_sbox() {
  static const SboxGenerator style{
      "compact",
      {{"compact_sbox", "The S-box in the fewest gates, by inversion over GF(4).", 20, true,
        whole_sbox}}};
  return style;
}

}  // namespace aessim::circuits
