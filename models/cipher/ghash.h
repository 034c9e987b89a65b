#pragma once

#include "models/cipher/block.h"

namespace aessim {

/// Powers of GCM's hash key H, which let several blocks share one reduction.
struct GhashKey {
  static constexpr std::size_t kPowers = 16;

  /// The factors of `count` blocks that are hashed together: H to that power, and on down to H.
  [[nodiscard]] const Block* factors(std::size_t count) const { return &powers[kPowers - count]; }

  /// The highest first.
  std::array<Block, kPowers> powers{};
};

GhashKey make_ghash_key(const Block& h);

}  // namespace aessim
