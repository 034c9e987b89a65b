#include "models/circuits/engine/engine_parts.h"

namespace aessim::circuits {

/// Each block is masked with the mask before it, enciphered.
ModeCircuit ofb_circuit(EngineParts& parts) {
  ModeCircuit mode(parts);
  mode.blocks = parts.builder.reg("chain", 128);
  mode.feeds_back = ~parts.in.last;
  mode.mask_the_input(parts, parts.in.data, parts.in.keep);
  parts.builder.write(mode.blocks, parts.feedback, parts.result);
  parts.builder.write(mode.blocks, parts.loads, parts.desc_iv);
  return mode;
}

}  // namespace aessim::circuits
