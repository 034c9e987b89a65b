#include "models/keys/key_material.h"

#include <algorithm>

#include "models/cipher/counter.h"

namespace aessim {

std::shared_ptr<KeyMaterial> derive_keys(KeyPort& port, const CipherSpec& cipher,
                                         std::uint64_t key_number) {
  auto keys = std::make_shared<KeyMaterial>();
  const int key_bytes = cipher.key_bits / 8;
  const auto expand_part = [&](int part, Direction direction, RoundKeys& round_keys) {
    std::array<std::uint8_t, 32> key{};
    std::copy_n(cipher.key.begin() + part * key_bytes, key_bytes, key.begin());
    add_to_bytes(key.rend() - key_bytes, key.rend(), key_number);
    port.expand(key.data(), direction, round_keys);
  };
  expand_part(0, cipher.cipher_direction(), keys->data);
  if (cipher.traits().tweaked) expand_part(1, Direction::encrypt, keys->tweak);
  return keys;
}

}  // namespace aessim
