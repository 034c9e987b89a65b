#pragma once

#include "models/cipher/ghash_port.h"
#include "models/keys/key_material.h"

namespace aessim {

/// The units that a mode calls on besides the cipher. A run that moves no data has none.
struct Datapath {
  KeyPort& keys;
  GhashPort& ghash;
};

}  // namespace aessim
