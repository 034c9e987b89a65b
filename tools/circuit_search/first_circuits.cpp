#include "tools/circuit_search/first_circuits.h"

#include <algorithm>
#include <climits>
#include <functional>
#include <map>
#include <optional>

#include "models/circuits/sbox/normal_basis.h"
#include "models/circuits/sbox/shared_xors.h"
#include "tools/circuit_search/annealing.h"

namespace aessim::search {
namespace {

using namespace circuits::found;
using circuits::kFactors;
using circuits::normal_basis;
using circuits::raised;
using circuits::reciprocal;
using circuits::XorStep;
using field::multiply;
using Nets = std::vector<Net>;
using ByteMap = std::function<unsigned(unsigned)>;

bool has_bit(unsigned word, std::size_t bit) { return (word >> bit & 1) != 0; }
bool parity(unsigned bits) { return __builtin_parity(bits) != 0; }

unsigned inverse_affine(unsigned byte) { return reciprocal(field::kInverseSbox[byte]); }

/// The input bits that add up to the bits of an affine map that `mask` picks.
unsigned terms_of(const ByteMap& map, unsigned mask) {
  unsigned terms = 0;
  for (unsigned bit = 0; bit < 8; ++bit)
    terms |= parity((map(1U << bit) ^ map(0)) & mask) ? 1U << bit : 0;
  return terms;
}

/// In a norm, an OR in place of an AND adds some of the square at no cost. `rest` has, for each
/// bit, the sum of the bits of a + b that is still to add.
struct Square {
  unsigned ors = 0;
  std::array<unsigned, 4> rest{};
};

Square cheapest_square() {
  const circuits::NormalBasis& basis = normal_basis();
  Square best;
  auto least = LONG_MAX;
  for (unsigned ors = 0; ors < 1U << kFactors.size(); ++ors) {
    Square square{ors};
    for (unsigned bit = 0; bit < 4; ++bit) {
      square.rest[bit] =
          15 &
          terms_of([&](unsigned code) { return basis.coordinates[raised(basis.value[code], 17)]; },
                   1U << bit);
      for (std::size_t i = 0; i < kFactors.size(); ++i)
        square.rest[bit] ^= has_bit(ors & basis.product[bit], i) ? kFactors[i] : 0;
    }
    const long terms = 4 - std::count(square.rest.begin(), square.rest.end(), 0U);
    if (terms < std::exchange(least, std::min(least, terms))) best = square;
  }
  return best;
}

class Writer {
 public:
  explicit Writer(Net inputs) : circuit{inputs, {}, {}} {}

  Net gate(GateKind kind, Net a, Net b) {
    circuit.gates.push_back({kind, {a, b}});
    return static_cast<Net>(circuit.inputs + circuit.gates.size() - 1);
  }
  Net invert_if(bool inverts, Net net) { return inverts ? gate(kNand, net, net) : net; }
  void add_to(std::optional<Net>& sum, Net term) { sum = sum ? gate(kXor, *sum, term) : term; }

  /// For each mask, the sum of the nets that it has.
  Nets sums(const Nets& of, const std::vector<unsigned>& masks) {
    std::map<unsigned, Net> made;
    for (std::size_t bit = 0; bit < of.size(); ++bit) made[1U << bit] = of[bit];
    for (const auto& [a, b] : circuits::xor_steps(static_cast<int>(of.size()), masks))
      made[a ^ b] = gate(kXor, made[a], made[b]);
    Nets nets;
    for (const unsigned mask : masks) nets.push_back(made[mask]);
    return nets;
  }

  /// The reverse: `masks` has, for each net, the sums that it is in. This is the circuit of `sums`
  /// run backwards, which is far quicker to find when there are many nets.
  Nets spread(const Nets& of, const std::vector<unsigned>& masks, int bits) {
    std::map<unsigned, std::optional<Net>> gathered;
    for (std::size_t i = 0; i < of.size(); ++i) add_to(gathered[masks[i]], of[i]);
    const std::vector<XorStep> steps = circuits::xor_steps(bits, masks);
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
      if (const std::optional<Net> sum = gathered[step->first ^ step->second]) {
        add_to(gathered[step->first], *sum);
        add_to(gathered[step->second], *sum);
      }
    }
    Nets nets;
    for (int bit = 0; bit < bits; ++bit) nets.push_back(gathered[1U << bit].value());
    return nets;
  }

  /// Of the circuit's input.
  Nets affine(const ByteMap& map, const std::vector<unsigned>& masks) {
    std::vector<unsigned> terms;
    for (const unsigned mask : masks) terms.push_back(terms_of(map, mask));
    Nets nets = sums({0, 1, 2, 3, 4, 5, 6, 7}, terms);
    for (std::size_t i = 0; i < nets.size(); ++i)
      nets[i] = invert_if(parity(map(0) & masks[i]), nets[i]);
    return nets;
  }

  /// As a sum of products.
  Nets table(const Nets& x, std::array<unsigned, 16> entries) {
    std::array<std::optional<Net>, 16> products;
    for (unsigned bit = 0; bit < 4; ++bit) {
      for (unsigned row = 0; row < 16; ++row)
        entries[row] ^= has_bit(row, bit) ? entries[row ^ 1U << bit] : 0;
      for (unsigned lower = 0; lower < 1U << bit; ++lower)
        products[lower | 1U << bit] =
            lower == 0 ? x[bit] : gate(kAnd, products[lower].value(), x[bit]);
    }
    Nets terms;
    for (unsigned row = 1; row < 16; ++row) terms.push_back(products[row].value());
    return spread(terms, {entries.begin() + 1, entries.end()}, 4);
  }

  GateList circuit;
};

/// `in` gives the coordinates that are inverted, and `out` the result from those of the inverse.
GateList sbox_between(const ByteMap& in, const ByteMap& out) {
  static const Square square = cheapest_square();
  const circuits::NormalBasis& basis = normal_basis();
  constexpr std::size_t kAnds = kFactors.size();
  std::vector<unsigned> wanted(kFactors.begin(), kFactors.end());
  for (const unsigned factor : kFactors) wanted.push_back(factor << 4);
  std::vector<unsigned> in_product(kAnds);
  for (unsigned bit = 0; bit < 4; ++bit) {
    for (std::size_t i = 0; i < kAnds; ++i)
      in_product[i] |= has_bit(basis.product[bit], i) ? 1U << bit : 0;
    if (square.rest[bit] == 0) continue;
    wanted.push_back(17 * square.rest[bit]);
    in_product.push_back(1U << bit);
  }
  Writer writer(8);
  const Nets factors = writer.affine(in, wanted);
  Nets terms;
  for (std::size_t i = 0; i < kAnds; ++i)
    terms.push_back(
        writer.gate(has_bit(square.ors, i) ? kOr : kAnd, factors[i], factors[kAnds + i]));
  terms.insert(terms.end(), factors.begin() + 2 * kAnds, factors.end());
  std::array<unsigned, 16> inverses{};
  for (unsigned nibble = 0; nibble < 16; ++nibble)
    inverses[nibble] = basis.coordinates[reciprocal(basis.value[17 * nibble])] & 15U;
  const Nets over_norm = writer.sums(writer.table(writer.spread(terms, in_product, 4), inverses),
                                     {kFactors.begin(), kFactors.end()});
  terms.clear();
  std::vector<unsigned> in_result;
  for (std::size_t i = 0; i < 2 * kAnds; ++i) {
    terms.push_back(writer.gate(kAnd, factors[i], over_norm[i % kAnds]));
    in_result.push_back(out(in_product[i % kAnds] << (i < kAnds ? 4 : 0)) ^ out(0));
  }
  for (const Net sum : writer.spread(terms, in_result, 8)) {
    Nets& outputs = writer.circuit.outputs;
    outputs.push_back(writer.invert_if(has_bit(out(0), outputs.size()), sum));
  }
  return writer.circuit;
}

}  // namespace

std::vector<GateList> first_sboxes(bool inverse) {
  const circuits::NormalBasis& basis = normal_basis();
  std::vector<GateList> all;
  for (int exponent = 1; exponent < 256; exponent *= 2) {
    for (unsigned scale = 1; scale < 256; ++scale) {
      field::ByteTable in{};
      field::ByteTable out{};
      for (unsigned byte = 0; byte < 256; ++byte) {
        const std::uint8_t element = multiply(
            static_cast<std::uint8_t>(scale),
            raised(static_cast<std::uint8_t>(inverse ? inverse_affine(byte) : byte), exponent));
        in[byte] = basis.coordinates[element];
        out[basis.coordinates[reciprocal(element)]] =
            (inverse ? field::kInverseSbox : field::kSbox)[byte];
      }
      all.push_back(sbox_between([&](unsigned byte) { return in[byte]; },
                                 [&](unsigned code) { return out[code]; }));
    }
  }
  const auto xors_in = [](const GateList& circuit) {
    return std::count_if(circuit.gates.begin(), circuit.gates.end(),
                         [](const Gate& gate) { return gate.kind == kXor; });
  };
  std::stable_sort(all.begin(), all.end(),
                   [&](const GateList& a, const GateList& b) { return xors_in(a) < xors_in(b); });
  return all;
}

GateList first_inverse_affine() {
  Writer writer(8);
  writer.circuit.outputs = writer.affine(inverse_affine, {1, 2, 4, 8, 16, 32, 64, 128});
  return writer.circuit;
}

GateList first_mix_column() {
  Writer writer(32);
  for (unsigned output = 0; output < 32; ++output) {
    std::optional<Net> sum;
    for (Net input = 0; input < 32; ++input) {
      constexpr std::array<std::uint8_t, 4> kCoefficients{2, 3, 1, 1};
      const std::uint8_t coefficient = kCoefficients[(output / 8 + 4 - input / 8U) % 4];
      if (has_bit(multiply(coefficient, static_cast<std::uint8_t>(1 << input % 8)), output % 8))
        writer.add_to(sum, input);
    }
    writer.circuit.outputs.push_back(sum.value());
  }
  return writer.circuit;
}

}  // namespace aessim::search
