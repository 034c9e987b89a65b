#pragma once

#include "models/circuits/engine/plan.h"
#include "models/circuits/engine/stream.h"

namespace aessim::circuits {

/// An engine's inputs, and wires for its outputs. One that the design has no use for is absent.
struct EnginePorts {
  EnginePorts(Builder& builder, const Design& design, const EnginePlan& plan);

  void drive_output(Builder& builder, const Stream& beats) const;

  Signal rst;
  Signal key_valid, key_ready, key, key_size, key_slot, key_tweak;
  Signal desc_valid, desc_ready, desc_slot, desc_decrypt, desc_iv, desc_aad_bytes, desc_bytes;
  /// With its first byte on top, where the bus has it at the bottom.
  Stream input;
  Signal check_valid, check_ready, check_tag;
  Signal tag_valid, tag_ready, tag, tag_ok;

 private:
  Stream output_;
};

}  // namespace aessim::circuits
