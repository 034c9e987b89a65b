#include "models/design/cipher_spec.h"

#include <fmt/format.h>

namespace aessim {

std::size_t CipherSpec::aad_length_bytes() const {
  if (aad.empty()) return 0;
  return aad.size() < 0xff00 ? 2 : aad.size() <= UINT32_MAX ? 6 : 10;
}

std::uint64_t CipherSpec::chained_aad_blocks() const {
  return traits().chained_mac() ? blocks_in(aad_length_bytes() + aad.size()) : 0;
}

std::uint64_t CipherSpec::own_blocks(Bytes size, bool new_key) const {
  const ModeTraits& mode = traits();
  return mode.own_blocks_per_message + chained_aad_blocks() +
         (new_key ? mode.own_blocks_per_key : 0) +
         (size == Bytes{0} ? mode.own_blocks_if_empty : 0);
}

Bytes CipherSpec::longest_message() const {
  if (!traits().length_beside_iv || length_field_bytes() >= 8) return traits().longest_message;
  return Bytes{(std::uint64_t{1} << 8 * length_field_bytes()) - 1};
}

std::string CipherSpec::too_long_words() const {
  const ModeTraits& mode = traits();
  if (!mode.length_beside_iv) {
    return fmt::format("{} can be at most {}. Use more messages", mode.message_words,
                       mode.longest_message_words);
  }
  return fmt::format(
      "{} with a nonce of {} bytes can be at most {} bytes. Use more messages, or a shorter "
      "cipher.iv: each byte less allows 256 times as much",
      mode.message_words, iv.size(), longest_message().count());
}

std::optional<std::string> CipherSpec::size_warning(Bytes size) const {
  const ModeStandard& standard = traits().standard;
  if (size <= standard.longest_message) return std::nullopt;
  return fmt::format(
      "{} allows at most {} blocks ({} MiB) in a data unit, and {} here has {}. Use smaller "
      "messages, or for a file workload.sector",
      standard.name, standard.longest_message.count() / kBlockBytes,
      standard.longest_message.count() >> 20, traits().message_words, blocks_in(size.count()));
}

}  // namespace aessim
