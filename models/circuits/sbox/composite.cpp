#include <array>

#include "models/circuits/sbox/sbox.h"
#include "models/circuits/sbox/tower.h"

namespace aessim::circuits {
namespace {

using netlist::concat;

/// The linear map that sends bit i to `images[i]`, plus `offset`.
Signal affine_map(Signal x, const BitMatrix& images, std::uint8_t offset = 0) {
  std::vector<Signal> rows;
  for (int row = x.bits; row-- > 0;) {
    std::vector<Signal> terms;
    for (int bit = x.bits; bit-- > 0;) {
      if ((images[static_cast<std::size_t>(bit)] >> row & 1) != 0) terms.push_back(x.bit(bit));
    }
    rows.push_back(xor_of(terms) ^ constant(1, offset >> row));
  }
  return concat(rows);
}

/// The product in GF(16), modulo x^4 + x + 1.
Signal nibble_product(const std::string& name, Signal a, Signal b) {
  std::vector<Signal> terms;
  for (int bit = 0; bit < 4; ++bit) {
    terms.push_back(repeat(b.bit(bit), 4) & a);
    a = named(name + "_x" + std::to_string(bit + 1),
              concat({a.low(2, 1), a.bit(0) ^ a.bit(3), a.bit(3)}));
  }
  return xor_of(terms);
}

Signal into_tower(Builder& /*module*/, const DirectionSelect& direction, Signal x) {
  const Tower& tower = cheapest_tower();
  const std::uint8_t offset = image_of(tower.unaffine_then_into, kAffineConstant);
  return direction.pick(affine_map(x, tower.into), affine_map(x, tower.unaffine_then_into, offset));
}

Signal tower_norm(Builder& /*module*/, const DirectionSelect& /*direction*/, Signal x) {
  const Signal high = named("high", x.top(4));
  const Signal low = named("low", x.low(4));
  const Signal sum = named("sum", high ^ low);
  BitMatrix scaled_square{};
  for (std::size_t bit = 0; bit < 4; ++bit) {
    const auto power = static_cast<std::uint8_t>(1 << bit);
    scaled_square[bit] = multiply_nibbles(multiply_nibbles(power, power), cheapest_tower().lambda);
  }
  const Signal square = named("scaled_square", affine_map(high, scaled_square));
  return concat({high, sum, square ^ nibble_product("low", low, sum)});
}

Signal invert_norm(Builder& /*module*/, const DirectionSelect& /*direction*/, Signal x) {
  std::vector<netlist::Table::Entry> inverses{{0, 0}};
  for (std::uint8_t a = 1; a < 16; ++a) {
    std::uint8_t inverse = 1;
    while (multiply_nibbles(a, inverse) != 1) ++inverse;
    inverses.push_back({a, inverse});
  }
  return concat({x.top(8), named("inverse", table(x.low(4), 4, inverses))});
}

Signal divide_by_norm(Builder& /*module*/, const DirectionSelect& /*direction*/, Signal x) {
  const Signal inverse = named("inverse", x.low(4));
  const Signal high = nibble_product("high", named("high", x.top(4)), inverse);
  return concat({high, nibble_product("sum", named("sum", x.top(4, 4)), inverse)});
}

Signal out_of_tower(Builder& /*module*/, const DirectionSelect& direction, Signal x) {
  const Tower& tower = cheapest_tower();
  return direction.pick(affine_map(x, tower.out_of_then_affine, kAffineConstant),
                        affine_map(x, tower.out_of));
}

}  // namespace

const SboxGenerator& composite_sbox() {
  static const SboxGenerator style{
      "composite",
      {{"to_tower", "S-box, 1 of 5: into GF(16)^2, as {high, low}.", 3, true, into_tower},
       {"tower_norm", "S-box, 2 of 5: {high, high + low, norm}.", 5, false, tower_norm},
       {"tower_invert", "S-box, 3 of 5: the norm's inverse in GF(16).", 3, false, invert_norm},
       {"tower_multiply", "S-box, 4 of 5: both halves over the norm.", 4, false, divide_by_norm},
       {"from_tower", "S-box, 5 of 5: back to AES's basis.", 3, true, out_of_tower}}};
  return style;
}

}  // namespace aessim::circuits
