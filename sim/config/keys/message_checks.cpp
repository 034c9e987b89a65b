#include <fmt/format.h>

#include "sim/config/keys/sections.h"

namespace aessim {
namespace {

void check_message_size(const Settings& settings, const CipherSpec& cipher, Bytes size) {
  if (cipher.mode == Mode::xts && size != Bytes{0} && size < Bytes{kBlockBytes}) {
    settings.fail(kSizeKey, fmt::format("an XTS message needs at least 16 B, but this is {}",
                                        size_text(size)));
  }
  if (cipher.mode == Mode::gcm && size > cipher.traits().longest_message) {
    settings.fail(kSizeKey, "a GCM message can be at most 64 GiB less 32 B. Use more messages");
  }
  if (cipher.padding == Padding::none && size.count() % kBlockBytes != 0) {
    settings.fail(kPaddingKey,
                  fmt::format("none needs whole 16-byte blocks, but workload.size has {}. "
                              "Change the size, or pad with zero or pkcs7",
                              size_text(size)));
  }
}

}  // namespace

void check_messages(const Settings& settings, const Design& design) {
  const CipherSpec& cipher = design.cipher;
  const WorkloadSpec& workload = design.workload;
  if (workload.input) return;
  if (cipher.padding == Padding::pkcs7 && cipher.direction == Direction::decrypt) {
    settings.fail(kPaddingKey,
                  "only real ciphertext has pkcs7 padding to remove. Give a file with "
                  "--input, or set the padding to zero");
  }
  if (cipher.tag && workload.messages != std::uint64_t{1}) {
    settings.fail(kTagKey,
                  "a tag belongs to one message. Set workload.messages to 1, or remove the tag");
  }
  if (workload.capture) return;
  for (const WeightedSize& entry : workload.sizes) check_message_size(settings, cipher, entry.size);
}

}  // namespace aessim
