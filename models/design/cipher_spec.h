#pragma once

#include <optional>
#include <string>
#include <tuple>

#include "models/cipher/block.h"
#include "models/design/modes.h"
#include "models/design/quantities.h"

namespace aessim {

/// What is done to the data.
struct CipherSpec {
  Mode mode = Mode::ecb;
  Direction direction = Direction::encrypt;
  int key_bits = 128;
  /// Key 0. Key k is this plus k, big-endian. XTS: the data key, then the tweak key, each plus k.
  ByteString key = ByteString(16);
  /// Of a length that the mode takes.
  ByteString iv = ByteString(16);
  ByteString aad;
  /// The tag that a decryption checks, `tag_bits` long.
  std::optional<ByteString> tag;
  int tag_bits = 128;
  Padding padding = Padding::zero;

  [[nodiscard]] const ModeTraits& traits() const { return traits_of(mode); }

  /// The direction in which the data's blocks run through the cipher.
  [[nodiscard]] Direction cipher_direction() const {
    return traits().enciphers_data ? direction : Direction::encrypt;
  }

  /// Whether each block of a message needs the result of the one before.
  [[nodiscard]] bool chained() const {
    return traits().chaining == Chaining::always ||
           (traits().chaining == Chaining::in_encryption && direction == Direction::encrypt);
  }

  /// Whether PKCS#7 padding is added to each message, or taken off it.
  [[nodiscard]] bool pkcs7(Direction when) const {
    return traits().padded && padding == Padding::pkcs7 && direction == when;
  }

  /// The data blocks of a message, padding included.
  [[nodiscard]] std::uint64_t data_blocks(Bytes size) const {
    return pkcs7(Direction::encrypt) ? size.count() / kBlockBytes + 1 : blocks_in(size.count());
  }

  /// GHASH steps that a message needs before its counter is known: none for an IV of the usual
  /// length.
  [[nodiscard]] std::uint64_t iv_hash_steps() const {
    return traits().ghash && iv.size() != traits().iv_bytes ? blocks_in(iv.size()) + 1 : 0;
  }

  /// Where the length is beside the IV: the bytes that are left for it, after one of flags.
  [[nodiscard]] std::size_t length_field_bytes() const { return kBlockBytes - 1 - iv.size(); }
  /// A chained MAC takes the AAD after its length, written in this many bytes.
  [[nodiscard]] std::size_t aad_length_bytes() const;
  [[nodiscard]] std::uint64_t chained_aad_blocks() const;
  /// The mode's own cipher blocks for a message, without those of a second pass over the data.
  [[nodiscard]] std::uint64_t own_blocks(Bytes size, bool new_key) const;

  [[nodiscard]] Bytes longest_message() const;
  /// Why a longer one is refused, and what to do.
  [[nodiscard]] std::string too_long_words() const;
  /// A warning, if the mode can take a message of this size but its standard does not allow it.
  [[nodiscard]] std::optional<std::string> size_warning(Bytes size) const;
};

/// How round keys are made and kept.
struct KeyScheduleSpec {
  KeyVariant variant = KeyVariant::standard;
  KeyTiming timing = KeyTiming::on_the_fly;
  KeyStep step = KeyStep::round_key;
  Cycles setup_cycles{0};
  int slots = 1;
  bool shared_sbox = false;
  int rcon_byte = 0;
  KeyStorage storage = KeyStorage::automatic;

  [[nodiscard]] bool standard_aes() const {
    return variant == KeyVariant::standard && rcon_byte == 0;
  }
};

/// Binding every member by position stops this from compiling when one is added.
inline bool operator==(const KeyScheduleSpec& left, const KeyScheduleSpec& right) {
  const auto all = [](const KeyScheduleSpec& spec) {
    const auto& [a, b, c, d, e, f, g, h] = spec;
    return std::tie(a, b, c, d, e, f, g, h);
  };
  return all(left) == all(right);
}

}  // namespace aessim
