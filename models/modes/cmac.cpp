#include <boost/endian/conversion.hpp>
#include <utility>

#include "models/modes/message_stream.h"

namespace aessim {
namespace {

/// Times x in GF(2^128), with the most significant bit first.
Block doubled(const Block& value) {
  const std::uint64_t high = boost::endian::load_big_u64(value.data());
  const std::uint64_t low = boost::endian::load_big_u64(value.data() + 8);
  Block result;
  boost::endian::store_big_u64(result.data(), (high << 1) | (low >> 63));
  boost::endian::store_big_u64(result.data() + 8, (low << 1) ^ ((high >> 63) * 0x87));
  return result;
}

/// NIST SP 800-38B: one chain, which under a new key starts with the block for the subkeys.
class CmacStream final : public MessageStream {
 public:
  explicit CmacStream(MessageContext&& context)
      : MessageStream(std::move(context)), subkeys_due_(context_.new_key) {}

  bool exhausted() override { return last_sent_; }

 private:
  enum Step { kSubkeys, kInner, kLast };

  GroupShape next_group(std::size_t most_data_blocks) override {
    if (std::exchange(subkeys_due_, false)) return {1, 0, 0, kSubkeys};
    const std::size_t most = most_data_blocks * kBlockBytes;
    const std::size_t ahead = context_.input->available(most + 1);
    if (ahead > most) return {0, most_data_blocks, most, kInner, true};
    last_sent_ = true;
    return ahead == 0 ? GroupShape{1, 0, 0, kLast}
                      : GroupShape{0, blocks_in(ahead), ahead, kLast, true};
  }

  void load(BlockGroup& group) override {
    Block& last = group.blocks[group.count - 1] = Block{};
    if (group.step == kSubkeys) return;
    read(group.blocks.data(), group.data_bytes);
    if (group.data_bytes < group.count * kBlockBytes) {
      last[group.data_bytes % kBlockBytes] = 0x80;
      last = last ^ doubled(context_.keys->subkey);
    } else if (group.step == kLast) {
      last = last ^ context_.keys->subkey;
    }
    group.blocks[0] = group.blocks[0] ^ chain_;
  }

  void store(BlockGroup& group) override {
    if (group.step == kSubkeys) {
      context_.keys->subkey = doubled(group.blocks[0]);
    } else {
      chain_ = group.blocks[group.count - 1];
    }
  }

  void close() override { give_tag(chain_); }

  bool subkeys_due_;
  bool last_sent_ = false;
  Block chain_{};
};

}  // namespace

std::unique_ptr<ModeStream> open_cmac(MessageContext&& context) {
  return std::make_unique<CmacStream>(std::move(context));
}

}  // namespace aessim
