#include "models/circuits/engine/engine_parts.h"

namespace aessim::circuits {

/// A ragged last block is filled with zeros, and comes out whole.
ModeCircuit ecb_circuit(EngineParts& parts) {
  const InScope part(parts.builder, kModeInput);
  ModeCircuit mode(parts);
  mode.blocks = named("padded", masked(parts.in.data, parts.in.keep));
  mode.inverse = parts.decrypt;
  mode.out_data = parts.result;
  mode.out_keep = parts.steps.control("blocks", blocks_kept(parts.in.keep));
  mode.out_last = parts.steps.control("last", parts.in.last);
  return mode;
}

}  // namespace aessim::circuits
