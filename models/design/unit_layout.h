#pragma once

#include "models/cipher/block.h"

namespace aessim {

/// One transformation unit inside a stage.
struct UnitLayout {
  Transformation transformation = Transformation::add_round_key;
  /// The unit works this many rounds after the first that its stage is working on.
  int round_offset = 0;
  /// The first AddRoundKey, which belongs to round 0 alone.
  bool whitening = false;

  /// In a round that does not have it, a unit lets a block pass unchanged.
  [[nodiscard]] bool acts_in(int round, int rounds) const {
    if (whitening) return round == 0;
    return transformation == Transformation::mix_columns ? round < rounds : round <= rounds;
  }
};

}  // namespace aessim
