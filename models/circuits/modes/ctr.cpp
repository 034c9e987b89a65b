#include "models/circuits/engine/engine_parts.h"
#include "models/circuits/modes/arithmetic.h"

namespace aessim::circuits {

/// The whole IV counts. A step's blocks fill its lowest bits, so those never change.
ModeCircuit ctr_circuit(EngineParts& parts) {
  Builder& builder = parts.builder;
  const int low_bits = bits_for(static_cast<std::uint64_t>(parts.plan.step_blocks - 1));
  const Signal low = builder.delayed("counter_low", parts.desc_iv.low(low_bits), parts.loads);
  const Signal high = builder.reg("counter", 128 - low_bits);
  const Signal higher = incremented(builder, "counter_after", high);
  builder.write(high, parts.issues, higher);
  builder.write(high, parts.loads, parts.desc_iv.top(high.bits));

  const InScope part(builder, kModeInput);
  ModeCircuit mode(parts);
  mode.blocks =
      named("counters", netlist::concat(counting_from(high, higher, low, parts.plan.step_blocks)));
  mode.mask_the_input(parts, parts.in.data, parts.in.keep);
  return mode;
}

}  // namespace aessim::circuits
