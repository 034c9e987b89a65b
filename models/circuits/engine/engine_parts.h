#pragma once

#include "models/circuits/engine/plan.h"
#include "models/circuits/engine/queue.h"
#include "models/circuits/engine/stream.h"
#include "models/circuits/keys/key_table.h"

namespace aessim::circuits {

// A mode's registers, and the regions of its logic before the cipher and after it.
inline constexpr Scope kMode{"mode"};
inline constexpr Scope kModeInput{"mode", "mode_input"};
inline constexpr Scope kModeOutput{"mode", "mode_output"};

/// What an engine gives the circuit of its mode.
///
/// The mode has a front, which offers the steps of the message in hand, and a back, which turns
/// each step's result into output. Whatever the back needs to know goes through `steps`.
struct EngineParts {
  Builder& builder;
  const Design& design;
  const EnginePlan& plan;
  TablePlace key_place;
  Queue steps;
  Signal reset{};

  /// The front is done with its message, and takes up what is on the descriptor's ports. If
  /// `loads_key`, it takes up the mode's work on a new key instead.
  Signal loads{};
  Signal loads_key = kLow;
  Signal desc_iv{};
  Signal desc_aad_bytes{};
  Signal desc_bytes{};
  /// Of the message in hand.
  Signal for_key = kLow;
  Signal slot{};
  Signal decrypt{};
  /// Its AAD, if it has any, and then its payload. Bytes that are not kept may hold anything.
  Stream in{};
  Signal issues{};

  /// The oldest step: what the cipher made of it, whether it ends now, and whether it also is the
  /// one that the front waits for.
  Signal result{};
  Signal retires{};
  Signal feedback{};
  /// Whether a tag would be taken.
  Signal tag_free{};
};

/// What the circuit of a mode gives back. The defaults suit a step for each word of input.
struct ModeCircuit {
  explicit ModeCircuit(const EngineParts& parts)
      : has_input(parts.in.valid), takes_input(parts.issues), ends(parts.in.last) {}

  // The step on offer.
  Signal has_input;
  Signal takes_input;
  /// Low while it waits for something other than its input and feedback.
  Signal is_due = kHigh;
  Signal enciphers = kHigh;
  Signal blocks;
  Signal inverse = kLow;
  Signal second_key;
  /// No other step is issued until this one has retired.
  Signal feeds_back = kLow;
  Signal emits = kHigh;
  Signal ends;

  // The oldest step.
  Signal can_retire = kHigh;
  Signal out_data;
  Signal out_keep;
  Signal out_last;

  Signal tag_valid = kLow;
  Signal tag;
  Signal tag_is_checked;
  /// For the report: a unit of the mode's own is at work.
  Signal hashing = kLow;

  /// The output has the bytes of the input: each XORed with the cipher's result.
  void mask_the_input(EngineParts& parts, Signal input, Signal keep) {
    const InScope part(parts.builder, kModeOutput);
    out_data = named("mode_result", parts.result ^ parts.steps.data("input", input));
    out_keep = parts.steps.control("keep", keep);
    out_last = parts.steps.control("last", parts.in.last);
  }
};

// Each is in models/circuits/modes.
ModeCircuit ecb_circuit(EngineParts& parts);
ModeCircuit cbc_circuit(EngineParts& parts);
ModeCircuit cfb_circuit(EngineParts& parts);
ModeCircuit ofb_circuit(EngineParts& parts);
ModeCircuit ctr_circuit(EngineParts& parts);
ModeCircuit xts_circuit(EngineParts& parts);
ModeCircuit gcm_circuit(EngineParts& parts);
ModeCircuit ccm_circuit(EngineParts& parts);
ModeCircuit cmac_circuit(EngineParts& parts);

}  // namespace aessim::circuits
