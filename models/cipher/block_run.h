#pragma once

#include "models/cipher/block.h"

namespace aessim {

/// Blocks that go through the whole cipher, in place: under one key, and in one direction.
struct BlockRun {
  Block* blocks = nullptr;
  std::size_t count = 0;
  const RoundKeys* keys = nullptr;
  Direction direction = Direction::encrypt;
  /// Each block after the first is XORed with the result before it as it enters. A chain encrypts.
  bool chained = false;
};

/// Runs that do not depend on each other.
struct BlockRuns {
  [[nodiscard]] const BlockRun* begin() const { return first; }
  [[nodiscard]] const BlockRun* end() const { return first + count; }

  const BlockRun* first = nullptr;
  std::size_t count = 0;
};

}  // namespace aessim
