#include "models/circuits/sbox/affine_maps.h"
#include "models/circuits/sbox/normal_basis.h"
#include "models/circuits/sbox/sbox.h"

namespace aessim::circuits {
namespace {

Signal whole_sbox(Builder& module, const DirectionSelect& direction, Signal x) {
  const NormalBasis& basis = normal_basis();
  std::vector<unsigned> wanted;
  for (const unsigned shift : {0U, 4U}) {
    for (const unsigned factor : kFactors) wanted.push_back(factor << shift);
  }
  for (const unsigned rest : basis.square) wanted.push_back(17 * rest);
  const Signal factors = into_normal_basis("factors", direction, x, wanted);

  // Yosys 0.23 can take for ever to map the whole depth to LUTs at once.
  const InScope inversion(module, {kSubBytes.part, "inversion"});
  const Signal b = factors.low(9);
  const Signal a = factors.low(9, 9);
  std::vector<Signal> products;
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
  return from_normal_basis("result", direction, named("quotient", netlist::concat({high, low})));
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
