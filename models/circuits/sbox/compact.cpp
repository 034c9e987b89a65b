#include "models/circuits/found/circuits.h"
#include "models/circuits/found/wiring.h"
#include "models/circuits/sbox/sbox.h"

namespace aessim::circuits {
namespace {

/// Yosys 0.23 can take for ever to map the whole depth to LUTs at once. So there are three regions:
/// the sums of the input, the last products and their sums, and all that is between.
Signal in_regions(const found::GateList& circuit, Signal x) {
  const std::size_t nets = circuit.inputs + circuit.gates.size();
  const auto gate_of = [&](std::size_t net) { return circuit.gates[net - circuit.inputs]; };
  const auto is_product = [&](std::size_t net) { return gate_of(net).uninverted() != found::kXor; };
  std::vector<bool> follows_product(nets);
  std::vector<bool> feeds_product(nets);
  for (std::size_t net = circuit.inputs; net < nets; ++net) {
    for (std::size_t i = 0; i < gate_of(net).inputs(); ++i) {
      if (is_product(net) || follows_product[gate_of(net).from[i]]) follows_product[net] = true;
    }
  }
  for (std::size_t net = nets; net-- > circuit.inputs;) {
    for (std::size_t i = 0; i < gate_of(net).inputs(); ++i) {
      if (is_product(net) || feeds_product[net]) feeds_product[gate_of(net).from[i]] = true;
    }
  }
  std::vector<Scope> scopes;
  for (std::size_t net = circuit.inputs; net < nets; ++net) {
    scopes.push_back({kSubBytes.part, !follows_product[net] ? "factors"
                                      : feeds_product[net]  ? "inversion"
                                                            : "result"});
  }
  return found::wired("gate", circuit, x, scopes);
}

/// The inverse S-box is the forward one, with its affine map undone on both sides.
Signal whole_sbox(Builder& module, const DirectionSelect& direction, Signal x) {
  if (direction.built != Directions::both)
    return in_regions(direction.encrypts() ? found::sbox() : found::inverse_sbox(), x);
  const auto turned = [&](const std::string& name, const char* region, Signal byte) {
    const InScope scope(module, {kSubBytes.part, region});
    return named(name, direction.pick(
                           byte, found::wired(name + "_unmapped", found::inverse_affine(), byte)));
  };
  return turned("result", "result", in_regions(found::sbox(), turned("operand", "factors", x)));
}

}  // namespace

const SboxGenerator& compact_sbox() {
  static const SboxGenerator style = [] {
    SboxGenerator compact{
        "compact", {{"compact_sbox", "The S-box in the fewest gates.", 20, true, whole_sbox}}};
    compact.has_fewest_gates = true;
    return compact;
  }();
  return style;
}

}  // namespace aessim::circuits
