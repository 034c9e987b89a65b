#include "models/circuits/engine/engine_parts.h"
#include "models/circuits/modes/arithmetic.h"

namespace aessim::circuits {

/// IEEE 1619. The first step enciphers the tweak, and the data waits for it. Each block is held
/// until the next shows whether it is the victim: the last whole block, before a ragged one.
///
/// The victim's result does not leave. Its end fills out the ragged block, which is then enciphered
/// in the victim's place, and its start leaves last, in a step that needs no cipher.
ModeCircuit xts_circuit(EngineParts& parts) {
  Builder& builder = parts.builder;
  Queue& steps = parts.steps;
  const Stream& in = parts.in;
  const Signal on_tweak = builder.control_reg("on_tweak");
  const Signal on_filled = builder.control_reg("on_filled");
  const Signal on_stolen = builder.control_reg("on_stolen");
  const Signal holds = builder.control_reg("holds_block");
  const Signal keep = builder.control_reg("held_keep", kBlockBytes);
  const Signal last = builder.control_reg("held_last");
  const Signal on_victim = named("on_victim", ~on_tweak & ~last & in.last & ~in.keep.bit(0));

  ModeCircuit mode(parts);
  const Signal uses_block = named("uses_block", ~on_tweak & ~on_filled);
  mode.has_input = named("has_block", on_tweak | (holds & (last | in.valid)));
  mode.takes_input = named("takes_block", ~holds | (parts.issues & uses_block));
  mode.enciphers = ~on_stolen;
  mode.inverse = parts.decrypt & ~on_tweak;
  mode.second_key = on_tweak;
  mode.feeds_back = on_tweak | on_victim;
  mode.emits = ~mode.feeds_back;
  mode.ends = named("ends", uses_block & last);
  for (const auto& [phase, next, first] :
       {std::tuple{on_tweak, kLow, 1U}, {on_filled, on_victim, 0U}, {on_stolen, on_filled, 0U}}) {
    builder.reset(phase, parts.loads, first);
    builder.write(phase, parts.issues, next);
  }
  builder.reset(holds, parts.reset);
  builder.write(holds, mode.takes_input, in.valid);
  builder.write(keep, mode.takes_input, in.keep);
  builder.write(last, mode.takes_input, in.last);

  // A decryption takes the last two tweaks in the opposite order.
  const Signal tweak = builder.reg("tweak", 128);
  const Signal next_tweak = named("next_tweak", reversed(doubled(reversed(tweak, 8)), 8));
  const Signal skips = named("skips_tweak", parts.decrypt & on_victim);
  const Signal was_tweak = steps.control("was_tweak", on_tweak);
  builder.write(tweak, parts.issues & ~skips, next_tweak);
  builder.write(tweak, parts.feedback & was_tweak, parts.result);
  builder.write(tweak, parts.loads, parts.desc_iv);
  const Signal mask = [&] {
    const InScope part(builder, kModeInput);
    return named("mask", mux(skips, next_tweak, tweak));
  }();

  const Signal steals = named("steals", parts.feedback & ~was_tweak);
  const Signal unmasked = [&] {
    const InScope part(builder, kModeOutput);
    return named("unmasked", parts.result ^ steps.data("mask", mask));
  }();
  std::vector<Signal> block;
  for (int i = 0; i < keep.bits; ++i) {
    block.push_back(builder.reg("held_byte" + std::to_string(i), 8));
    builder.write(block.back(), mode.takes_input, in.data.top(8, 8 * i));
    if (i > 0) builder.write(block.back(), steals & ~keep.top(1, i), unmasked.top(8, 8 * i));
  }
  const Signal stolen = builder.delayed("stolen", unmasked.top(120), steals);
  {
    const InScope part(builder, kModeInput);
    const Signal held = named("held", netlist::concat(block));
    mode.blocks = named("masked", mux(on_tweak, constant(128, 0), held) ^ mask);
  }

  const InScope part(builder, kModeOutput);
  const Signal was_stolen = ~steps.control("enciphers", mode.enciphers);
  mode.out_data = netlist::concat({mux(was_stolen, stolen, unmasked.top(120)), unmasked.low(8)});
  mode.out_keep = steps.control("keep", keep | repeat(on_filled, keep.bits));
  mode.out_last = steps.control("last", mode.ends);
  return mode;
}

}  // namespace aessim::circuits
