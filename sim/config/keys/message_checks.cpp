#include <fmt/format.h>

#include <algorithm>

#include "sim/config/keys/sections.h"

namespace aessim {
namespace {

void check_message_size(const Settings& settings, const CipherSpec& cipher, Bytes size) {
  const ModeTraits& mode = cipher.traits();
  if (size != Bytes{0} && size < mode.shortest_message) {
    settings.fail(kSizeKey, fmt::format("{} needs at least {}, but this is {}", mode.message_words,
                                        size_text(mode.shortest_message), size_text(size)));
  }
  if (size > cipher.longest_message()) settings.fail(kSizeKey, cipher.too_long_words());
  if (cipher.padding == Padding::none && size.count() % kBlockBytes != 0) {
    settings.fail(kPaddingKey,
                  fmt::format("none needs whole 16-byte blocks, but workload.size has {}. "
                              "Change the size, or pad with zero or pkcs7",
                              size_text(size)));
  }
}

}  // namespace

void check_messages(Settings& settings, const Design& design) {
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
  Bytes largest{0};
  for (const WeightedSize& entry : workload.sizes) {
    check_message_size(settings, cipher, entry.size);
    largest = std::max(largest, entry.size);
  }
  if (const auto warning = cipher.size_warning(largest)) settings.warn(kSizeKey, *warning);
}

}  // namespace aessim
