#include "models/cipher/ghash.h"

#include "models/cipher/kernels.h"

namespace aessim {

GhashKey make_ghash_key(const Block& h) {
  GhashKey key;
  key.powers.back() = h;
  // Each round doubles the powers that are known, with products that do not wait for each other.
  for (std::size_t known = 1; known < GhashKey::kPowers; known *= 2) {
    // Hashing a single block multiplies it by the key's lowest power, and reads no other.
    GhashKey highest;
    highest.powers.back() = *key.factors(known);
    for (std::size_t i = GhashKey::kPowers - known; i < GhashKey::kPowers; ++i) {
      active_kernels().ghash(highest, key.powers[i - known], &key.powers[i], 1);
    }
  }
  return key;
}

}  // namespace aessim
