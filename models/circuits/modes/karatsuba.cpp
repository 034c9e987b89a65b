#include "models/circuits/modes/karatsuba.h"

#include <fmt/format.h>

#include "models/circuits/modes/ghash_product.h"

namespace aessim::circuits::karatsuba {
namespace {

constexpr int kPieceBits = 16;

/// `terms` times x^`power`, in `bits`.
Signal shifted(Signal terms, int power, int bits) {
  return netlist::concat({constant(power, 0), terms, constant(bits - power - terms.bits, 0)});
}

Signal sums_of_pieces(Signal factor, const std::string& name) {
  if (factor.bits == kPieceBits) return factor;
  const std::vector<Signal> halves = factor.split(factor.bits / 2);
  return netlist::concat({sums_of_pieces(halves[0], name + "a"),
                          sums_of_pieces(named(name + "s", halves[0] ^ halves[1]), name + "s"),
                          sums_of_pieces(halves[1], name + "b")});
}

/// x^128 is x^7 + x^2 + x + 1.
Signal reduced(Signal polynomial) {
  if (polynomial.bits <= 128) return shifted(polynomial, 0, 128);
  const Signal excess = polynomial.low(polynomial.bits - 128);
  std::vector<Signal> terms;
  for (const int power : {0, 1, 2, 7}) terms.push_back(shifted(excess, power, excess.bits + 7));
  return polynomial.top(128) ^ reduced(named(fmt::format("fold{}", excess.bits), xor_of(terms)));
}

Signal through(Builder& builder, const std::string& name, const ModulePtr& module, Signal x) {
  const int copies = x.bits / module->cells[module->inputs.front()].bits;
  return named(name, builder.instance(module, "u_" + name, {{"x", x}}, copies)["y"]);
}

}  // namespace

ModulePtr product_module() {
  return netlist::shared_module(kProductRow, "A product without carries.", [](Builder& module) {
    module.price_whole({kProductRow});
    const Signal a = module.input("a", kPieceBits);
    const Signal b = module.input("b", kPieceBits);
    std::vector<Signal> rows;
    rows.reserve(kPieceBits);
    for (int power = 0; power < kPieceBits; ++power) {
      rows.push_back(named(fmt::format("row{}", power),
                           shifted(repeat(a.top(1, power), b.bits) & b, power, 2 * kPieceBits)));
    }
    module.output("y", xor_of(rows));
  });
}

ModulePtr reduce_module(int bits) {
  return netlist::shared_module(fmt::format("reduce{}", bits), "Modulo GCM's polynomial.",
                                [=](Builder& module) {
                                  module.price_whole({kReduceRow, (bits - 128) / 128.0});
                                  module.output("y", reduced(module.input("x", bits)));
                                });
}

Signal spread(Builder& builder, const std::string& name, Signal factor, int bits) {
  const ModulePtr module = netlist::shared_module(
      fmt::format("spread{}", bits), "Halves and their sum, over and over.", [=](Builder& inner) {
        const InScope part(inner, kGhash);
        inner.output("y", sums_of_pieces(inner.input("x", bits), "part_"));
      });
  return through(builder, name, module, factor);
}

Signal multiply(Builder& builder, const std::string& name, Signal a, Signal b) {
  return named(name, builder.instance(product_module(), "u_" + name, {{"a", a}, {"b", b}},
                                      a.bits / kPieceBits)["y"]);
}

Signal join(Builder& builder, const std::string& name, Signal products, int bits) {
  for (int each = 2 * kPieceBits; each <= bits; each *= 2) {
    const ModulePtr module = netlist::shared_module(
        fmt::format("join{}", each), "A product, from three of halves.", [=](Builder& inner) {
          const InScope part(inner, kGhash);
          const std::vector<Signal> three = inner.input("x", 3 * each).split(each);
          inner.output("y", netlist::concat({three[0], three[2]}) ^
                                shifted(named("middle", xor_of(three)), each / 2, 2 * each));
        });
    products = through(builder, fmt::format("{}{}", name, each), module, products);
  }
  return products;
}

Signal reduce(Builder& builder, const std::string& name, Signal polynomial) {
  return through(builder, name, reduce_module(polynomial.bits), polynomial);
}

}  // namespace aessim::circuits::karatsuba
