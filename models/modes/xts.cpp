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

  bool needs_results() override { return next_ == Step::first_data || next_ == Step::ragged; }

  void prepare(BlockGroup& group, std::size_t most_data_blocks) override {
    if (next_ == Step::tweak) return prepare_tweak(group);
    if (next_ == Step::ragged) return prepare_ragged(group);
    next_ = Step::more_data;
    const std::size_t ahead = context_.input->available((most_data_blocks + 2) * kBlockBytes);
    const std::size_t plain = ahead / kBlockBytes - (ahead % kBlockBytes != 0 ? 1 : 0);
    if (plain == 0) return prepare_victim(group);
    const std::size_t count = std::min(plain, most_data_blocks);
    shape(group, 0, count, count * kBlockBytes);
    read(group.blocks.data(), group.data_bytes);
    for (std::size_t i = 0; i < count; ++i) group.masks[i] = next_tweak();
    unmask(group);
  }

  void absorb(BlockGroup& group) override {
    if (group.overhead != 0) {
      tweak_low_ = boost::endian::load_little_u64(group.blocks[0].data());
      tweak_high_ = boost::endian::load_little_u64(group.blocks[0].data() + 8);
      return;
    }
    unmask(group);
    const std::size_t ragged = group.data_bytes % kBlockBytes;
    if (group.data_bytes == 0) victim_ = group.blocks[0];
    write(group.blocks.data(), group.data_bytes - ragged);
    write(&victim_, ragged);
  }

 private:
  enum class Step { tweak, first_data, more_data, ragged };

  Block next_tweak() {
    Block tweak;
    boost::endian::store_little_u64(tweak.data(), tweak_low_);
    boost::endian::store_little_u64(tweak.data() + 8, tweak_high_);
    const std::uint64_t carry = tweak_high_ >> 63;
    tweak_high_ = (tweak_high_ << 1) | (tweak_low_ >> 63);
    tweak_low_ = (tweak_low_ << 1) ^ (carry * 0x87);
    return tweak;
  }

  /// The tweak counts as a little-endian number, as sector numbers do.
  void prepare_tweak(BlockGroup& group) {
    shape(group, 1, 0, 0);
    group.blocks[0] = plus_little_endian(first_iv(), context_.messages_before);
    group.direction = Direction::encrypt;
    group.keys = &context_.keys->tweak;
    next_ = Step::first_data;
  }

  /// The last whole block. Its result is held back, so it gives no output yet.
  void prepare_victim(BlockGroup& group) {
    shape(group, 0, 1, 0);
    read(group.blocks.data(), kBlockBytes);
    group.masks[0] = next_tweak();
    last_tweak_ = next_tweak();
    if (!encrypting()) std::swap(group.masks[0], last_tweak_);
    unmask(group);
    next_ = Step::ragged;
  }

  void prepare_ragged(BlockGroup& group) {
    const std::size_t ragged = context_.input->available(kBlockBytes);
    shape(group, 0, 1, kBlockBytes + ragged);
    read(group.blocks.data(), ragged);
    std::copy(victim_.begin() + ragged, victim_.end(), group.blocks[0].begin() + ragged);
    group.masks[0] = last_tweak_;
    unmask(group);
  }

  Step next_ = Step::tweak;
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
