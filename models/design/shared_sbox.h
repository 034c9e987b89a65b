#pragma once

#include <optional>

#include "models/design/design.h"

namespace aessim {

/// How the data and the key schedule take turns at the S-boxes of a loop, each of which does one
/// look-up a cycle. Cycles count from the one in which the stage with SubBytes takes a block.
struct SboxTurns {
  std::size_t stage = 0;  ///< Of the round.
  Cycles data_cycles;
  Cycles word_cycles;  ///< To look up one word of the key schedule.
  /// Whether a round has a turn for the key. Stored round keys need none.
  bool every_round = false;
  /// The key goes first where the same stage adds it, and otherwise straight after the data.
  bool key_first = false;
  /// The first cycle in which a later stage needs the key, if the key's turn may last until then.
  std::optional<Cycles> key_due;
  /// What the stage's interval grows by, where the S-boxes have too few idle cycles.
  Cycles added;
  /// Cycles that are left over for registers inside the S-boxes.
  Cycles spare;
  /// For each round key of an expansion ahead of the data.
  Cycles setup_step;
};

/// None unless the design has `shared_sbox`.
std::optional<SboxTurns> sbox_turns(const Design& design);

/// What an expansion ahead of the data takes for each round key, at the least.
Cycles setup_step_cycles(const Design& design);

/// What a key of this size spends in an expansion ahead of the data, `setup_cycles` included.
Cycles key_setup_cycles(const Design& design, int key_bits);

}  // namespace aessim
