#include <fmt/format.h>

#include <algorithm>
#include <boost/endian/conversion.hpp>

#include "models/cipher/counter.h"
#include "models/design/error.h"
#include "models/modes/message_stream.h"

namespace aessim {
namespace {

/// IEEE 1619. The data waits for its encrypted tweak, and a ragged last block waits for the block
/// before it, whose ciphertext it steals.
class XtsStream final : public MessageStream {
 public:
  explicit XtsStream(MessageContext&& context) : MessageStream(std::move(context)) {
    if (const std::size_t bytes = context_.input->available(kBlockBytes); bytes < kBlockBytes) {
      throw InputError(
          fmt::format("XTS needs at least 16 bytes in a message, but message {} has {}",
                      context_.messages_before, bytes));
    }
  }

  std::size_t groups_overlapped() override {
    return last_ == kTweak || last_ == kVictim ? 0 : kAllGroups;
  }

 private:
  /// A group's step. The victim is the last whole block before a ragged one.
  enum Step { kNone, kTweak, kData, kVictim, kRagged };

  GroupShape next_group(std::size_t most_data_blocks) override {
    if (last_ == kNone) return {1, 0, 0, last_ = kTweak};
    if (last_ == kVictim) return {0, 1, context_.input->available(kBlockBytes), last_ = kRagged};
    const std::size_t ahead = context_.input->available((most_data_blocks + 2) * kBlockBytes);
    const std::size_t plain = ahead / kBlockBytes - (ahead % kBlockBytes != 0 ? 1 : 0);
    if (plain == 0) return {0, 1, kBlockBytes, last_ = kVictim};
    const std::size_t count = std::min(plain, most_data_blocks);
    return {0, count, count * kBlockBytes, last_ = kData};
  }

  void load(BlockGroup& group) override {
    if (group.step == kTweak) return load_tweak(group);
    read(group.blocks.data(), group.data_bytes);
    if (group.step == kRagged) {
      const std::size_t ragged = group.data_bytes;
      std::copy(victim_.begin() + ragged, victim_.end(), group.blocks[0].begin() + ragged);
      group.masks[0] = last_tweak_;
    } else {
      next_tweaks(group.masks.data(), group.count);
    }
    if (group.step == kVictim) {
      next_tweaks(&last_tweak_, 1);
      if (!encrypting()) std::swap(group.masks[0], last_tweak_);
    }
    unmask(group);
  }

  void store(BlockGroup& group) override {
    if (group.step == kTweak) {
      tweak_low_ = boost::endian::load_little_u64(group.blocks[0].data());
      tweak_high_ = boost::endian::load_little_u64(group.blocks[0].data() + 8);
      return;
    }
    unmask(group);
    if (group.step == kVictim) {
      victim_ = group.blocks[0];
      return;
    }
    write(group.blocks.data(), group.count * kBlockBytes);
    if (group.step == kRagged) write(&victim_, group.data_bytes);
  }

  void next_tweaks(Block* tweaks, std::size_t count) {
    std::uint64_t low = tweak_low_;
    std::uint64_t high = tweak_high_;
    for (Block* tweak = tweaks; tweak != tweaks + count; ++tweak) {
      boost::endian::store_little_u64(tweak->data(), low);
      boost::endian::store_little_u64(tweak->data() + 8, high);
      const std::uint64_t carry = 0 - (high >> 63);
      high = (high << 1) | (low >> 63);
      low = (low << 1) ^ (carry & 0x87);
    }
    tweak_low_ = low;
    tweak_high_ = high;
  }

  /// The tweak counts as a little-endian number, as sector numbers do.
  void load_tweak(BlockGroup& group) {
    group.blocks[0] = plus_little_endian(first_iv(), context_.messages_before);
    group.direction = Direction::encrypt;
    group.keys = &context_.keys->tweak;
  }

  Step last_ = kNone;
  std::uint64_t tweak_low_ = 0;
  std::uint64_t tweak_high_ = 0;
  Block last_tweak_{};
  Block victim_{};
};

}  // namespace

std::unique_ptr<ModeStream> open_xts(MessageContext&& context) {
  return std::make_unique<XtsStream>(std::move(context));
}

}  // namespace aessim
