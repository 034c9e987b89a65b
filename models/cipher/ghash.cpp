#include "models/cipher/ghash.h"

#include "models/cipher/kernels.h"

namespace aessim {

GhashKey make_ghash_key(const Block& h) {
  GhashKey key;
  key.powers.back() = h;
  // Hashing a single block multiplies it by H, and reads no higher power.
  for (std::size_t i = GhashKey::kPowers - 1; i-- > 0;) {
    active_kernels().ghash(key, key.powers[i], &key.powers[i + 1], 1);
  }
  return key;
}

}  // namespace aessim
