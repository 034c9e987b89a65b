#include "models/circuits/engine/engine_parts.h"

namespace aessim::circuits {

/// ECB, with the ciphertext before each block added: ahead of the cipher to encrypt, and after it
/// to decrypt. Only an engine that never encrypts has steps of several blocks.
ModeCircuit cbc_circuit(EngineParts& parts) {
  Builder& builder = parts.builder;
  ModeCircuit mode = ecb_circuit(parts);
  const Signal padded = mode.blocks;
  const Signal chain = builder.reg("chain", 128);
  mode.feeds_back = ~parts.decrypt & ~parts.in.last;
  if (mode.feeds_back != kLow) builder.write(chain, parts.feedback, parts.result);
  builder.write(chain, parts.issues & parts.decrypt, padded.low(128));
  builder.write(chain, parts.loads, parts.desc_iv);

  const Signal before = netlist::concat({chain, padded.top(padded.bits - 128)});
  const Signal nothing = constant(padded.bits, 0);
  {
    const InScope part(builder, kModeInput);
    mode.blocks = named("chained", padded ^ mux(parts.decrypt, nothing, before));
  }
  const InScope part(builder, kModeOutput);
  const Signal decrypted = parts.steps.control("decrypt", parts.decrypt);
  if (decrypted == kLow) return mode;
  mode.out_data = named("unchained",
                        parts.result ^ mux(decrypted, parts.steps.data("before", before), nothing));
  return mode;
}

}  // namespace aessim::circuits
