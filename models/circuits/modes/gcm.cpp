#include "models/circuits/modes/arithmetic.h"
#include "models/circuits/modes/ghash_unit.h"

namespace aessim::circuits {
namespace {

constexpr int kGcmCounterBits = 32;

/// How many bytes are kept, modulo all of them.
Signal count_of(Signal keep) {
  std::vector<Signal> bits;
  for (int weight = keep.bits / 2; weight > 0; weight /= 2) {
    std::vector<Signal> runs;
    for (int least = weight; least < keep.bits; least += 2 * weight)
      runs.push_back(keep.top(1, least - 1) & ~keep.top(1, least + weight - 1));
    bits.push_back(any_of(runs));
  }
  return netlist::concat(bits);
}

/// The block that GHASH ends with: the bits of AAD, and of the payload so far.
Signal gcm_lengths(EngineParts& parts, Signal takes_data) {
  Builder& builder = parts.builder;
  const Signal keep = parts.in.keep;
  const Signal rest = builder.delayed("rest_bytes", named("kept", count_of(keep)), takes_data);
  const Signal whole = builder.reg("whole_steps", kGcmCounterBits + 4 - rest.bits);
  builder.reset(whole, parts.loads);
  builder.write(whole, takes_data & keep.bit(0), incremented(builder, "whole_steps_after", whole));
  const auto in_bits = [](Signal bytes) {
    return netlist::concat({constant(61 - bytes.bits, 0), bytes, constant(3, 0)});
  };
  return netlist::concat({in_bits(builder.delayed("aad_bytes", parts.desc_aad_bytes, parts.loads)),
                          in_bits(netlist::concat({whole, rest}))});
}

/// The data counts from 2. The first block of any other step is J0, or for a new key 0.
Signal gcm_counters(EngineParts& parts, Signal takes_data, Signal on_data) {
  Builder& builder = parts.builder;
  const Signal iv = builder.reg("iv", parts.desc_iv.bits);
  builder.reset(iv, parts.loads_key);
  builder.write(iv, parts.loads, parts.desc_iv);
  const Signal first = constant(kGcmCounterBits, 2);
  const int low_bits = bits_for(static_cast<std::uint64_t>(parts.plan.step_blocks - 1));
  const Signal high = builder.reg("counter", kGcmCounterBits - low_bits);
  const Signal higher = incremented(builder, "counter_after", high);
  builder.reset(high, parts.loads, first.top(high.bits).value);
  builder.write(high, takes_data, higher);

  const InScope part(builder, kModeInput);
  std::vector<Signal> blocks =
      counting_from(high, higher, first.low(low_bits), parts.plan.step_blocks);
  blocks.front() = mux(on_data, blocks.front(),
                       netlist::concat({constant(kGcmCounterBits - 1, 0), ~parts.for_key}));
  for (Signal& block : blocks) block = netlist::concat({iv, block});
  return named("counters", netlist::concat(blocks));
}

}  // namespace

/// SP 800-38D, with an IV of 96 bits. A message's last step enciphers J0 and hashes the lengths. A
/// new key takes a step for each power of H.
ModeCircuit gcm_circuit(EngineParts& parts) {
  Builder& builder = parts.builder;
  Queue& steps = parts.steps;
  const Stream& in = parts.in;
  const auto powers = static_cast<std::uint64_t>(parts.design.hardware.ghash.lanes);
  const Signal reads = builder.control_reg("reads");
  const Signal aad_left = builder.control_reg("aad_left");
  const Turn power(builder, "power", powers, parts.loads, parts.issues & parts.for_key);
  const Signal on_data = named("on_data", reads & ~aad_left);
  const Signal on_lengths = named("on_lengths", ~reads & ~parts.for_key);

  ModeCircuit mode(parts);
  mode.has_input = ~reads | in.valid;
  mode.takes_input = parts.issues & reads;
  mode.enciphers = named("enciphers", ~reads | ~aad_left);
  mode.emits = on_data;
  mode.ends = named("ends", on_lengths | (parts.for_key & equal(power.now, powers - 1)));
  const Signal takes_data = named("takes_data", parts.issues & on_data);
  builder.write(reads, takes_data, ~in.last);
  builder.write(reads, parts.loads, ~parts.loads_key);
  builder.write(aad_left, parts.issues, aad_left & ~in.last);
  builder.write(aad_left, parts.loads, ~equal(parts.desc_aad_bytes, 0));
  mode.blocks = gcm_counters(parts, takes_data, on_data);

  const Signal lengths = named("lengths", gcm_lengths(parts, takes_data));
  const int others = in.data.bits - 128;
  const Signal input = [&] {
    const InScope part(builder, kModeInput);
    return named("step_input",
                 netlist::concat({mux(reads, in.data.top(128), lengths), in.data.low(others)}));
  }();
  // The lengths fill the first block. So does H, on its way to being squared.
  const Signal own_block = named("own_block", on_lengths | equal(power.now, 1));
  const Signal keep = named(
      "keep", mux(reads, in.keep,
                  netlist::concat({repeat(own_block, kBlockBytes), constant(others / 8, 0)})));
  mode.mask_the_input(parts, input, keep);

  GhashStep step;
  step.for_key = steps.control("for_key", parts.for_key);
  step.power = steps.control("power", power.now);
  step.slot = steps.control("slot", parts.slot);
  step.ends = steps.control("ends", mode.ends);
  step.decrypt = steps.control("decrypt", parts.decrypt);
  step.has_block = blocks_kept(mode.out_keep);
  const Signal seals = named("hashes_result", steps.control("emits", on_data) & ~step.decrypt);
  {
    const InScope part(builder, {kMode.part, "hash_input"});
    const Signal carried = steps.data("input", input);
    const Signal text = mux(seals, parts.result, constant(carried.bits, 0)) ^ carried;
    const Signal first =
        mux(step.for_key & constant(1, powers > 1 ? 1 : 0), parts.result.top(128), text.top(128));
    step.blocks =
        named("hashed", masked(netlist::concat({first, text.low(others)}), mode.out_keep));
  }
  add_ghash_unit(parts, step, mode);
  return mode;
}

}  // namespace aessim::circuits
