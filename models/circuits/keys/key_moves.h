#pragma once

#include <vector>

#include "models/design/expansion_plan.h"

namespace aessim::circuits {

/// Hardware keeps a window of Nk words of the expanded key, and moves it on four words a round.
/// At most one of the four new words passes the S-boxes.
struct KeyMove {
  /// Which new word that is: 0 or 2, or kNoWord.
  int word = kNoWord;
  /// What is substituted: an index into the window, which the new words follow.
  std::size_t source = 0;
  /// 0 for SubWord alone, without rotation.
  std::uint8_t round_constant = 0;

  static constexpr int kNoWord = -1;
};

/// Element r - 1 is the move that brings round key r into the window. In the first branch that key
/// is then the window's first four words, and in a fork's second branch its last four.
std::vector<KeyMove> key_moves(const ExpansionPlan& plan);

}  // namespace aessim::circuits
