#pragma once

#include "models/cipher/block.h"
#include "models/design/expansion_plan.h"

namespace aessim {

/// `key` holds `plan.key_words` words.
RoundKeys expand_key(const ExpansionPlan& plan, const std::uint8_t* key, int rcon_byte);

/// The keys of FIPS-197's equivalent inverse cipher, whose rounds have the forward cipher's order.
RoundKeys inverse_cipher_keys(const RoundKeys& forward);

/// The round keys that the cipher needs to run in `direction`.
RoundKeys round_keys_for(Direction direction, const ExpansionPlan& plan, const std::uint8_t* key,
                         int rcon_byte);

}  // namespace aessim
