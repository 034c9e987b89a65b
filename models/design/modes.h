#pragma once

#include <cstdint>
#include <limits>

#include "models/cipher/block.h"
#include "models/design/choices.h"
#include "models/design/quantities.h"

namespace aessim {

enum class Mode { ecb, cbc, cfb, ofb, ctr, xts, gcm, ccm, cmac };

/// When each block of a message needs the result of the one before.
enum class Chaining { never, in_encryption, always };

/// A set of tag lengths, in bytes.
class TagLengths {
 public:
  constexpr TagLengths() = default;
  constexpr TagLengths(std::size_t least, std::size_t most, std::size_t step = 1) {
    for (std::size_t bytes = least; bytes <= most; bytes += step) members_ |= 1U << bytes;
  }

  [[nodiscard]] constexpr bool has(std::size_t bytes) const {
    return bytes <= kBlockBytes && (members_ >> bytes & 1U) != 0;
  }

 private:
  std::uint32_t members_ = 0;
};

/// What a mode's standard asks of a config. The mode still runs if it is not met.
struct ModeStandard {
  std::string_view name;
  bool allows_192_bit_keys = true;
  Bytes longest_message{std::numeric_limits<std::uint64_t>::max()};
  /// Tags that it allows freely, and those that it allows only on a condition.
  TagLengths tags;
  TagLengths short_tags;
  std::string_view short_tag_condition =
      "only after a careful analysis of the risk of accepting a forged message";
};

/// All that the rest of the program knows of a mode of operation. Its blocks are in models/modes.
struct ModeTraits {
  std::string_view name;
  Chaining chaining = Chaining::never;
  /// The data itself passes through the cipher, which therefore runs backwards to decrypt.
  bool enciphers_data = false;
  /// Messages are padded to whole blocks.
  bool padded = false;
  /// A second key encrypts a tweak for each message, which may be a sector of a file.
  bool tweaked = false;
  /// It makes or checks a tag, even of an empty message.
  bool authenticated = false;
  bool takes_aad = false;
  /// The tag is a GHASH.
  bool ghash = false;
  /// It has a result besides its tag.
  bool gives_data = true;
  /// The message's length shares the first block with the IV. So it must be known at the start, and
  /// a longer IV leaves less room for it.
  bool length_beside_iv = false;
  /// The tags that it can make.
  TagLengths tags;

  /// The IV's usual, least and greatest length in bytes. 0: there is none.
  std::size_t iv_bytes = kBlockBytes;
  std::size_t shortest_iv = kBlockBytes;
  std::size_t longest_iv = kBlockBytes;
  /// A run passes over an empty message, whatever the shortest is.
  Bytes shortest_message{0};
  Bytes longest_message{std::numeric_limits<std::uint64_t>::max()};
  /// For refusing one: such as "a GCM message", and the longest in words.
  std::string_view message_words = "a message";
  std::string_view longest_message_words;

  /// Cipher blocks that are the mode's own, and not data.
  std::uint64_t own_blocks_per_message = 0;
  std::uint64_t own_blocks_per_key = 0;
  std::uint64_t own_blocks_if_empty = 0;
  /// Each data block has one of those beside it too, and the two do not wait for each other.
  bool two_passes = false;
  /// For naming a bottleneck: those blocks, a link of the chain, what data waits for if it is not
  /// chained, and what threads cannot share.
  std::string_view own_blocks_words;
  std::string_view link_words = "block";
  std::string_view dependency_words;
  std::string_view serial_work_words = "the mode's work";

  ModeStandard standard;

  [[nodiscard]] constexpr int keys() const { return tweaked ? 2 : 1; }
  /// The tag comes from a chain of cipher blocks.
  [[nodiscard]] constexpr bool chained_mac() const { return authenticated && !ghash; }
};

namespace mode_rows {

constexpr ModeTraits stream_mode(std::string_view name, Chaining chaining) {
  ModeTraits mode;
  mode.name = name;
  mode.chaining = chaining;
  return mode;
}

constexpr ModeTraits block_mode(std::string_view name, Chaining chaining) {
  ModeTraits mode = stream_mode(name, chaining);
  mode.enciphers_data = mode.padded = true;
  return mode;
}

constexpr ModeTraits ecb() {
  ModeTraits mode = block_mode("ecb", Chaining::never);
  mode.iv_bytes = mode.shortest_iv = mode.longest_iv = 0;
  return mode;
}

constexpr ModeTraits xts() {
  ModeTraits mode = stream_mode("xts", Chaining::never);
  mode.enciphers_data = mode.tweaked = true;
  mode.shortest_message = Bytes{kBlockBytes};
  mode.message_words = "an XTS message";
  mode.own_blocks_per_message = 1;
  mode.own_blocks_words = "tweaks";
  mode.dependency_words = "the XTS tweak: a message's data waits for it";
  mode.standard.name = "SP 800-38E";
  mode.standard.allows_192_bit_keys = false;
  mode.standard.longest_message = Bytes{kBlockBytes << 20};
  return mode;
}

constexpr ModeTraits gcm() {
  ModeTraits mode = stream_mode("gcm", Chaining::never);
  mode.authenticated = mode.takes_aad = mode.ghash = true;
  mode.tags = {4, 16};
  mode.iv_bytes = 12;
  mode.shortest_iv = 1;
  mode.longest_iv = SIZE_MAX;
  // Past this, the 32-bit counter would come round to J0.
  mode.longest_message = Bytes{((std::uint64_t{1} << 32) - 2) * kBlockBytes};
  mode.message_words = "a GCM message";
  mode.longest_message_words = "64 GiB less 32 B";
  mode.own_blocks_per_message = mode.own_blocks_per_key = 1;
  mode.own_blocks_words = "H and J0";
  mode.dependency_words =
      "GCM's IV: it is not 96 bits long, so each message waits for it to be hashed";
  mode.serial_work_words = "H, J0 and GHASH";
  mode.standard.name = "SP 800-38D";
  mode.standard.tags = {12, 16};
  mode.standard.short_tags = {4, 8, 4};
  mode.standard.short_tag_condition =
      "only within its appendix C's limits on a message's length and on a key's use";
  return mode;
}

constexpr ModeTraits ccm() {
  ModeTraits mode = stream_mode("ccm", Chaining::always);
  mode.authenticated = mode.takes_aad = mode.length_beside_iv = mode.two_passes = true;
  mode.tags = {4, 16, 2};
  mode.shortest_iv = 7;
  mode.iv_bytes = mode.longest_iv = 13;
  mode.message_words = "a CCM message";
  mode.own_blocks_per_message = 2;
  mode.own_blocks_words = "for the MAC";
  mode.link_words = "block of the MAC";
  mode.serial_work_words = "B0, the AAD and the tag's counter block";
  mode.standard.name = "SP 800-38C";
  mode.standard.tags = {8, 16, 2};
  mode.standard.short_tags = {4, 6, 2};
  return mode;
}

constexpr ModeTraits cmac() {
  ModeTraits mode = stream_mode("cmac", Chaining::always);
  mode.authenticated = true;
  mode.gives_data = false;
  mode.tags = {4, 16};
  mode.iv_bytes = mode.shortest_iv = mode.longest_iv = 0;
  mode.own_blocks_per_key = mode.own_blocks_if_empty = 1;
  mode.own_blocks_words = "for subkeys or empty messages";
  mode.serial_work_words = "subkeys and empty messages";
  mode.standard.name = "SP 800-38B";
  mode.standard.tags = {8, 16};
  mode.standard.short_tags = {4, 7};
  return mode;
}

}  // namespace mode_rows

/// A row for each Mode, in its order.
inline constexpr std::array kModes{mode_rows::ecb(),
                                   mode_rows::block_mode("cbc", Chaining::in_encryption),
                                   mode_rows::stream_mode("cfb", Chaining::in_encryption),
                                   mode_rows::stream_mode("ofb", Chaining::always),
                                   mode_rows::stream_mode("ctr", Chaining::never),
                                   mode_rows::xts(),
                                   mode_rows::gcm(),
                                   mode_rows::ccm(),
                                   mode_rows::cmac()};

constexpr const ModeTraits& traits_of(Mode mode) { return kModes[static_cast<std::size_t>(mode)]; }

template <>
inline constexpr Names<kModes.size()> kNames<Mode> = [] {
  Names<kModes.size()> names{};
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = kModes[i].name;
  return names;
}();

}  // namespace aessim
