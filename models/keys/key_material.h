#pragma once

#include <memory>

#include "models/cipher/ghash.h"
#include "models/design/cipher_spec.h"

namespace aessim {

/// All that is derived from one key.
struct KeyMaterial {
  RoundKeys data;   ///< For the direction in which the mode runs the cipher.
  RoundKeys tweak;  ///< XTS.
  GhashKey hash;    ///< GCM fills this in when the cipher has computed H.
  Block subkey;     ///< And CMAC this, its K1.
};

/// Where keys are expanded.
class KeyPort {
 public:
  virtual ~KeyPort() = default;
  /// `key` is as long as the schedule was built for.
  virtual void expand(const std::uint8_t* key, Direction direction, RoundKeys& round_keys) = 0;
};

/// The round keys of one of a workload's numbered keys.
std::shared_ptr<KeyMaterial> derive_keys(KeyPort& port, const CipherSpec& cipher,
                                         std::uint64_t key_number);

}  // namespace aessim
