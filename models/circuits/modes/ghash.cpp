#include <fmt/format.h>

#include <cmath>

#include "models/circuits/keys/key_table.h"
#include "models/circuits/modes/mode_logic.h"
#include "models/circuits/round/timer.h"

namespace aessim::circuits {
namespace {

constexpr Scope kGhash{"ghash"};
constexpr Cycles kMostGhashRegisters{63};

/// GCM's bits are reflected: bit 127 is the constant term, so this is a shift to the right.
Signal times_x(Signal a) {
  const Signal carry = a.bit(0);
  const Signal top = netlist::concat({kLow, a.top(7)}) ^
                     netlist::concat({repeat(carry, 3), constant(4, 0), carry});
  return netlist::concat({top, a.low(120, 1)});
}

/// Horner's rule, from the highest powers down: in turn through one step, or through a row of them.
class Multiplier {
 public:
  Multiplier(const GhashSpec& spec, std::uint64_t slots, const TablePlace& place)
      : builder_("multiplier", "One GHASH multiplier.", kGhash),
        clear_(builder_.control_input("clear")),
        valid_(builder_.control_input("in_valid")),
        sum_(builder_.reg("sum", 128)) {
    builder_.section("ghash", "The sum, times H.");
    const Signal load = builder_.control_input("load_h");
    const Signal slot = builder_.control_input("slot", bits_for(slots - 1));
    const Signal data = builder_.input("in_data", 128);
    h_ = named("h", KeyTableColumn(builder_, slots == 1 ? "h" : "slot_h", slots, {load, slot, data},
                                   place, kGhash.part)
                        .read(builder_, slot));
    const bool serial = spec.interval > Cycles{1};
    const std::uint64_t steps = serial ? spec.interval.count() : spec.extra_latency.count() + 1;
    digit_ = static_cast<int>((127 + steps) / steps);
    rest_ = named("factor",
                  netlist::concat({sum_ ^ data, constant((digit_ - 128 % digit_) % digit_, 0)}));
    serial ? step_in_turn(spec.extra_latency == Cycles{0}) : step_once();
    for (std::uint64_t stage = 1; stage <= spec.extra_latency.count(); ++stage)
      add_stage(stage, serial);
    if (product_ != sum_) builder_.write(sum_, valid_, product_);
    builder_.reset(sum_, clear_);
    builder_.output("sum", sum_);
  }

  ModulePtr finish() { return builder_.finish(); }

 private:
  Signal step(Signal so_far, Signal digit) {
    const std::string name = fmt::format("step{}", ++steps_);
    return named(name, builder_.instance(ghash_step_module(digit_, so_far.present()), "u_" + name,
                                         {{"sum", so_far}, {"digit", digit}, {"h", h_}})["y"]);
  }

  void step_once() {
    if (!rest_.present()) return;
    product_ = step(product_, rest_.low(digit_));
    rest_ = rest_.top(rest_.bits - digit_);
  }

  void step_in_turn(bool into_sum) {
    Timer timer(builder_, "digit", clear_, static_cast<std::uint64_t>(rest_.bits / digit_));
    timer.start_on(builder_, valid_);
    const Signal works = named("works", valid_ | timer.busy);
    const Signal left = builder_.reg("digits_left", rest_.bits - digit_);
    const Signal digits =
        named("digits", mux(timer.busy, netlist::concat({constant(digit_, 0), left}), rest_));
    builder_.write(left, works, digits.top(left.bits));
    product_ = into_sum ? sum_ : builder_.reg("partial", 128);
    builder_.write(product_, works,
                   step(mux(timer.busy, product_, constant(128, 0)), digits.low(digit_)));
    valid_ = timer.during(timer.cycles - 1, timer.cycles);
    rest_ = {};
  }

  /// The first register after a serial multiplier is the one that it works in.
  void add_stage(std::uint64_t stage, bool serial) {
    const std::string name = fmt::format("stage{}", stage);
    if (!serial || stage > 1) product_ = builder_.delayed(name + "_product", product_, valid_);
    rest_ = builder_.delayed(name + "_digits", rest_, valid_);
    {
      const InScope control(builder_, kControl);
      const Signal full = builder_.reg(name + "_valid", 1);
      builder_.reset(full, clear_);
      builder_.write(full, kHigh, std::exchange(valid_, full));
    }
    step_once();
  }

  Builder builder_;
  Signal clear_;
  Signal valid_;
  Signal sum_;
  Signal h_;
  Signal product_;
  Signal rest_;  ///< The digits that are still to be multiplied.
  int digit_ = 128;
  int steps_ = 0;
};

}  // namespace

ModulePtr ghash_step_module(int bits, bool takes_sum) {
  return netlist::shared_module(fmt::format("{}{}", takes_sum ? "step" : "first_step", bits),
                                "A digit times H, added to the sum so far.", [=](Builder& module) {
                                  const double rows = bits + (takes_sum ? 1 : 0);
                                  module.price_whole({kGhashRow, rows, std::log2(2 * rows)});
                                  Signal sum = module.input("sum", takes_sum ? 128 : 0);
                                  const Signal digit = module.input("digit", bits);
                                  Signal row = module.input("h", 128);
                                  std::vector<Signal> terms;
                                  for (int power = 1; power <= bits; ++power) {
                                    terms.push_back(repeat(digit.top(1, power - 1), 128) & row);
                                    row = named(fmt::format("h_x{}", power), times_x(row));
                                    if (takes_sum)
                                      sum = named(fmt::format("sum_x{}", power), times_x(sum));
                                  }
                                  if (takes_sum) terms.push_back(sum);
                                  module.output("y", xor_of(terms));
                                });
}

ModulePtr ghash_logic(const Design& design, const TargetMemory& target) {
  const GhashSpec& spec = design.hardware.ghash;
  if (spec.extra_latency > kMostGhashRegisters) {
    throw Obstacle(
        fmt::format("a GHASH multiplier has no use for more than {} registers of extra_latency. "
                    "Lower it",
                    kMostGhashRegisters.count()),
        [](Design& nearest) { nearest.hardware.ghash.extra_latency = kMostGhashRegisters; });
  }
  const auto slots = static_cast<std::uint64_t>(design.key_schedule.slots);
  Builder builder("ghash", "GCM's multipliers.", kGhash);
  const netlist::Connections ports{{"clear", builder.input("clear", 1)},
                                   {"slot", builder.input("slot", bits_for(slots - 1))},
                                   {"load_h", builder.input("load_h", spec.lanes)},
                                   {"in_valid", builder.input("in_valid", spec.lanes)},
                                   {"in_data", builder.input("in_data", 128 * spec.lanes)}};
  const Signal sums =
      builder.instance(Multiplier(spec, slots, {target, design.key_schedule.storage}).finish(),
                       "lane", ports, spec.lanes)["sum"];
  builder.output("hash", xor_of(sums.split(128)));
  return builder.finish();
}

}  // namespace aessim::circuits
