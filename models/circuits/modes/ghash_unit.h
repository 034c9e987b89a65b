#pragma once

#include "models/circuits/engine/engine_parts.h"

namespace aessim::circuits {

/// The oldest step of a GCM engine, as GHASH sees it.
struct GhashStep {
  Signal blocks;
  /// A bit for each of them, the first on top.
  Signal has_block;
  Signal slot;
  Signal decrypt;
  /// It is the last of its message, whose result then masks the tag, or the last of its key.
  Signal ends;
  /// It makes H to the `power` + 1. For 0 that is the step's result. The others multiply by H,
  /// starting with a step whose first block is H.
  Signal for_key;
  Signal power;
};

/// Gathers up to `ghash.lanes` blocks, and multiplies each by its own power of H. It sets when a
/// step can retire, and the mode's tag.
void add_ghash_unit(EngineParts& parts, const GhashStep& step, ModeCircuit& mode);

}  // namespace aessim::circuits
