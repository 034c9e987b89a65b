#include "models/circuits/modes/arithmetic.h"

#include <algorithm>

namespace aessim::circuits {
namespace {

/// For each flag, from the lowest: whether it and all below it are high. Each half shares the
/// result of the half below, so the depth is logarithmic.
std::vector<Signal> all_so_far(std::vector<Signal> flags) {
  for (std::size_t span = 1; span < flags.size(); span *= 2) {
    for (std::size_t i = 0; i < flags.size(); ++i) {
      if ((i & span) != 0) flags[i] = flags[i] & flags[(i & ~(span - 1)) - 1];
    }
  }
  return flags;
}

/// The carry into each of `bits`, the top one first, when `carry` is added.
Signal carries_into(Signal bits, Signal carry) {
  std::vector<Signal> flags{carry};
  for (int i = 0; i + 1 < bits.bits; ++i) flags.push_back(bits.bit(i));
  flags = all_so_far(std::move(flags));
  std::reverse(flags.begin(), flags.end());
  return netlist::concat(flags);
}

constexpr int kDigitBits = 4;

ModulePtr counter_digit() {
  return netlist::shared_module("counter_digit", "Four bits of a counter.", [](Builder& module) {
    const InScope part(module, {"mode"});
    const Signal digit = module.input("digit", kDigitBits);
    module.output("y", digit ^ carries_into(digit, module.input("carry", 1)));
  });
}

}  // namespace

Signal incremented(Builder& builder, const std::string& name, Signal number) {
  const InScope part(builder, {"mode", "carries"});
  const int digits = (number.bits + kDigitBits - 1) / kDigitBits;
  const Signal whole = netlist::concat({constant(kDigitBits * digits - number.bits, 0), number});
  std::vector<Signal> at_most = whole.split(kDigitBits);
  for (Signal& digit : at_most) digit = equal(digit, netlist::low_mask(kDigitBits));
  const Signal carries = named(name + "_carries", carries_into(netlist::concat(at_most), kHigh));
  const InScope outside(builder, {"mode"});
  return named(name, builder
                         .instance(counter_digit(), "u_" + name,
                                   {{"digit", whole}, {"carry", carries}}, digits)["y"]
                         .low(number.bits));
}

std::vector<Signal> counting_from(Signal high, Signal higher, Signal low, int count) {
  std::vector<Signal> numbers;
  for (int i = 0; i < count; ++i) {
    const Signal wraps = i == 0 ? kLow : at_least(low, static_cast<std::uint64_t>(count - i));
    numbers.push_back(netlist::concat({mux(wraps, higher, high), plus(low, i)}));
  }
  return numbers;
}

Signal doubled(Signal element) {
  const Signal carry = element.top(1);
  const Signal low = netlist::concat({element.low(7), kLow}) ^
                     netlist::concat({carry, constant(4, 0), repeat(carry, 3)});
  return netlist::concat({element.low(120, 7), low});
}

}  // namespace aessim::circuits
