#include <fmt/format.h>

#include "models/circuits/lane/flow_control.h"

namespace aessim::circuits {
namespace {

Signal count_down(Builder& builder, const std::string& name, Signal reset, Signal start,
                  std::uint64_t cycles) {
  const Signal left = builder.reg(name, bits_for(cycles));
  builder.reset(left, reset);
  builder.write(left, ~equal(left, 0), plus(left, -1));
  builder.write(left, start, constant(left.bits, cycles));
  return equal(left, 1);
}

}  // namespace

/// A short rest is a shift register. A long one is a counter for each context, used in turn.
Signal rested_context(Builder& builder, const LanePlan& plan, Signal reset, Signal returned) {
  if (plan.rest == 0) return returned;
  if (plan.contexts == 1) return count_down(builder, "resting", reset, returned, plan.rest);
  // With its logic, a counter's bit is about twice the size of a shift register's.
  if (plan.rest <= 2 * plan.contexts * static_cast<std::uint64_t>(bits_for(plan.rest))) {
    const Signal resting = builder.reg("resting", static_cast<int>(plan.rest));
    builder.reset(resting, reset);
    builder.write(resting, kHigh, netlist::concat({resting.low(resting.bits - 1), returned}));
    return resting.top(1);
  }
  const Signal turn = builder.reg("rest_turn", bits_for(plan.contexts - 1));
  builder.reset(turn, reset | (returned & equal(turn, plan.contexts - 1)));
  builder.write(turn, returned, plus(turn, 1));
  std::vector<Signal> ends;
  for (std::uint64_t context = 0; context < plan.contexts; ++context) {
    ends.push_back(count_down(builder, fmt::format("resting{}", context), reset,
                              returned & equal(turn, context), plan.rest));
  }
  return any_of(ends);
}

}  // namespace aessim::circuits
