#include "models/circuits/masking/inversion.h"

#include "models/circuits/sbox/affine_maps.h"
#include "models/circuits/sbox/normal_basis.h"
#include "models/circuits/whole_priced.h"
#include "models/design/masking.h"

// A byte x is two nibbles of GF(16), and a nibble is two pairs of GF(4). Its norm is n = x^17, and
// the norm of that is m = n^5. So 1 / x = x^16 * n^4 / m. In normal bases, x^16, n^4 and 1 / m are
// each a swap of halves.
//
// The frugal S-box works out n, m, n^4 / m and then the result. The quick one works out x^16 * n^4
// beside m, as Hadzic and Bloem do (TCHES 2025).
namespace aessim::circuits {
namespace {

using netlist::concat;

Signal swapped(Signal x) { return concat({x.low(x.bits / 2), x.top(x.bits / 2)}); }

Signal pair_times(Signal a, Signal b) {
  return (a & b) ^ repeat((a.bit(0) ^ a.bit(1)) & (b.bit(0) ^ b.bit(1)), 2);
}

Signal nibble_times(Signal a, Signal b) {
  const std::vector<unsigned> factors(kFactors.begin(), kFactors.end());
  const std::array<unsigned, 4>& product = normal_basis().product;
  const Signal of_a = sums_of("a_factors", a, factors);
  const Signal ands = named("ands", of_a & sums_of("b_factors", b, factors));
  return sums_of("product", ands, {product.begin(), product.end()});
}

/// Each pair or nibble of a word times one more, plus `addend`.
Signal scaled(Signal word, Signal by, Signal addend) {
  return by.builder->instance(tower_product(by.bits), "u_product",
                              {{"a", word}, {"b", by}, {kAddendPort, addend}},
                              word.bits / by.bits)["y"];
}

/// The norm of a byte or a nibble is the product of its halves, plus this. For one whose upper half
/// is 0, it is the whole norm.
Signal square_in_norm(Signal x) {
  const NormalBasis& basis = normal_basis();
  const int half = x.bits / 2;
  std::vector<unsigned> masks(static_cast<std::size_t>(half));
  for (int from = 0; from < half; ++from) {
    const std::uint8_t element = basis.value[(x.bits == 8 ? 1U : 17U) << from];
    const unsigned norm = basis.coordinates[raised(element, (1 << half) + 1)];
    for (std::size_t bit = 0; bit < masks.size(); ++bit) masks[bit] |= (norm >> bit & 1) << from;
  }
  return sums_of("square", named("halves", x.top(half) ^ x.low(half)), masks);
}

// clang-format off
/// x to {x, n}.
constexpr InversionStep kByteNorm{
    "byte_norm", "A byte's norm.", 8, 8, 4, 8, 4,
    [](Signal x, Signal low, Signal c) { return scaled(x.top(4), low, c); }, square_in_norm};

/// {x, n} to {x^16 * n^4, m}.
constexpr InversionStep kNumerator{
    "numerator", "A byte's inverse, as a fraction over GF(4).", 12, 10, 4, 0, 10,
    [](Signal held, Signal n, Signal c) {
      return concat({scaled(swapped(held.top(8)), swapped(n), c.top(8)),
                     scaled(held.low(2), n.low(2), c.low(2))});
    },
    [](Signal x) { return concat({constant(8, 0), square_in_norm(x.low(4))}); }};

/// {x^16 * n^4, m} to 1 / x.
constexpr InversionStep kQuotient{
    "quotient", "A byte's inverse, from that fraction.", 10, 8, 2, 0, 8,
    [](Signal numerator, Signal m, Signal c) { return scaled(numerator, swapped(m), c); }};

/// {x, n} to {x, n, m}.
constexpr InversionStep kNibbleNorm{
    "nibble_norm", "The norm of a byte's norm.", 12, 12, 2, 12, 2,
    [](Signal held, Signal low, Signal c) { return scaled(held.low(2, 2), low, c); },
    [](Signal x) { return square_in_norm(x.low(4)); }};

/// {x, n, m} to {x, 1 / n}.
constexpr InversionStep kNibbleInverse{
    "nibble_inverse", "The inverse of a byte's norm.", 14, 12, 2, 8, 4,
    [](Signal held, Signal m, Signal c) { return scaled(swapped(held.low(4)), swapped(m), c); }};

/// {x, 1 / n} to 1 / x.
constexpr InversionStep kByteInverse{
    "byte_inverse", "A byte's inverse, from that of its norm.", 12, 8, 4, 0, 8,
    [](Signal x, Signal over_n, Signal c) { return scaled(swapped(x), over_n, c); }};
// clang-format on

Signal in_clear(const InversionStep& step, Signal x) {
  const Signal addend = step.square != nullptr ? step.square(x) : constant(step.product_bits, 0);
  return concat(
      {x.top(step.kept_bits), step.times(x.top(step.held_bits), x.low(step.factor_bits), addend)});
}

template <const InversionStep& Step>
Signal step_logic(Builder& /*module*/, const DirectionSelect& /*direction*/, Signal x) {
  return in_clear(Step, x);
}

Signal to_basis(Builder& /*module*/, const DirectionSelect& direction, Signal x) {
  return into_normal_basis("coordinates", direction, x);
}

Signal from_basis(Builder& /*module*/, const DirectionSelect& direction, Signal x) {
  return from_normal_basis("result", direction, x);
}

struct Inversion {
  std::vector<const InversionStep*> steps;
  SboxGenerator sbox;
};

template <const InversionStep&... Steps>
Inversion inversion_of() {
  return {{&Steps...},
          {"masked",
           {{"to_normal", "From AES's field into the normal basis.", 3, true, to_basis},
            {Steps.name, Steps.purpose, 8, false, step_logic<Steps>, true}...,
            {"from_normal", "From the normal basis into AES's field.", 3, true, from_basis}}}};
}

const Inversion& inversion_with(Cycles registers) {
  static const Inversion quick = inversion_of<kByteNorm, kNumerator, kQuotient>();
  static const Inversion frugal =
      inversion_of<kByteNorm, kNibbleNorm, kNibbleInverse, kByteInverse>();
  return registers == kQuickMaskedSbox ? quick : frugal;
}

}  // namespace

ModulePtr tower_product(int bits) {
  const std::string name = bits == 2 ? "gf4_product" : "gf16_product";
  return netlist::shared_module(name, "a * b + c, in a normal basis.", [&](Builder& module) {
    module.price_whole({name});
    const Signal a = module.input("a", bits);
    const Signal b = module.input("b", bits);
    module.output(
        "y", (bits == 2 ? pair_times(a, b) : nibble_times(a, b)) ^ module.input(kAddendPort, bits));
  });
}

const std::vector<const InversionStep*>& inversion_steps(Cycles registers) {
  return inversion_with(registers).steps;
}

const SboxGenerator& maskable_sbox(Cycles registers) { return inversion_with(registers).sbox; }

const SboxGenerator& sbox_of(const HardwareSpec& hardware) {
  return hardware.masking.order > 0 ? maskable_sbox(masked_sbox_cycles(hardware))
                                    : sbox_style(hardware.sbox);
}

}  // namespace aessim::circuits
