#pragma once

#include <cstdint>
#include <limits>

#include "models/design/choices.h"
#include "models/design/quantities.h"

namespace aessim {

enum class Mode { ecb, cbc, cfb, ofb, ctr, xts, gcm };

/// When each block of a message needs the result of the one before.
enum class Chaining { never, in_encryption, always };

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
  /// It takes AAD, and makes or checks a tag, even of an empty message.
  bool authenticated = false;
  /// The tag is a GHASH.
  bool ghash = false;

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
  /// For naming a bottleneck: those blocks, what data waits for if it is not chained, and what
  /// threads cannot share.
  std::string_view own_blocks_words;
  std::string_view dependency_words;
  std::string_view serial_work_words = "the mode's work";

  [[nodiscard]] constexpr int keys() const { return tweaked ? 2 : 1; }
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
  return mode;
}

constexpr ModeTraits gcm() {
  ModeTraits mode = stream_mode("gcm", Chaining::never);
  mode.authenticated = mode.ghash = true;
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
                                   mode_rows::gcm()};

constexpr const ModeTraits& traits_of(Mode mode) { return kModes[static_cast<std::size_t>(mode)]; }

template <>
inline constexpr Names<kModes.size()> kNames<Mode> = [] {
  Names<kModes.size()> names{};
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = kModes[i].name;
  return names;
}();

}  // namespace aessim
