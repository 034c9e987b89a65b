#include "models/circuits/engine/engine_parts.h"

namespace aessim::circuits {

/// Each block is masked with the ciphertext before it, enciphered. A decryption has that at once.
ModeCircuit cfb_circuit(EngineParts& parts) {
  Builder& builder = parts.builder;
  ModeCircuit mode(parts);
  mode.blocks = builder.reg("chain", 128);
  mode.feeds_back = ~parts.decrypt & ~parts.in.last;
  mode.mask_the_input(parts, parts.in.data, parts.in.keep);
  builder.write(mode.blocks, parts.feedback, mode.out_data);
  builder.write(mode.blocks, parts.issues & parts.decrypt, parts.in.data);
  builder.write(mode.blocks, parts.loads, parts.desc_iv);
  return mode;
}

}  // namespace aessim::circuits
