#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <utility>

#include "models/cipher/counter.h"
#include "models/design/error.h"
#include "models/modes/counter_blocks.h"
#include "models/modes/message_stream.h"

namespace aessim {
namespace {

/// NIST SP 800-38D. The first group leads with H, under a new key, and J0. An IV that is not 96
/// bits long is hashed to give J0, so there H goes ahead in a group of its own.
class GcmStream final : public MessageStream {
 public:
  explicit GcmStream(MessageContext&& context)
      : MessageStream(std::move(context)),
        hashed_iv_(context_.cipher.iv_hash_steps() != 0),
        h_to_send_(context_.new_key) {}

  bool exhausted() override { return last_sent_; }
  std::size_t groups_overlapped() override {
    return hashed_iv_ && !h_to_send_ && !j0_sent_ ? 0 : kAllGroups;
  }

 private:
  using Counter = CounterBlocks<32>;

  /// The bits of a group's step.
  static constexpr int kHasH = 1;
  static constexpr int kHasJ0 = 2;
  static constexpr int kIsLast = 4;

  GroupShape next_group(std::size_t most_data_blocks) override {
    const bool send_h = std::exchange(h_to_send_, false);
    if (send_h && hashed_iv_) return {1, 0, 0, kHasH};
    const bool send_j0 = !std::exchange(j0_sent_, true);
    const std::size_t most = most_data_blocks * kBlockBytes;
    const std::size_t ahead = context_.input->available(most + 1);
    GroupShape shape{0, blocks_in(std::min(ahead, most)), std::min(ahead, most)};
    last_sent_ = ahead <= most;
    shape.own_blocks = (send_h ? 1U : 0U) + (send_j0 ? 1U : 0U);
    shape.step = (send_h ? kHasH : 0) | (send_j0 ? kHasJ0 : 0) | (last_sent_ ? kIsLast : 0);
    if ((length_ += Bytes{shape.data_bytes}) > context_.cipher.traits().longest_message) {
      throw InputError(context_.cipher.too_long_words());
    }
    return shape;
  }

  void load(BlockGroup& group) override {
    read(group.masks.data() + group.overhead, group.data_bytes);
    const std::size_t h_blocks = (group.step & kHasH) != 0 ? 1 : 0;
    group.blocks[0] = Block{};
    if ((group.step & kHasJ0) != 0) counter_ = counter_from_j0();
    counter_.write_next(group.blocks.data() + h_blocks, group.count - h_blocks);
  }

  void store(BlockGroup& group) override {
    if ((group.step & kHasH) != 0) context_.keys->hash = make_ghash_key(group.blocks[0]);
    if ((group.step & kHasJ0) != 0) {
      tag_mask_ = group.blocks[group.overhead - 1];
      hash_padded(sum_, context_.cipher.aad);
    }
    unmask(group);
    Block* const data = group.blocks.data() + group.overhead;
    write(data, group.data_bytes);
    std::size_t count = group.count - group.overhead;
    if (const std::size_t ragged = group.data_bytes % kBlockBytes; ragged != 0) {
      keep_first_bytes(data[count - 1], ragged);
    }
    Block* const ciphertext = encrypting() ? data : group.masks.data() + group.overhead;
    if ((group.step & kIsLast) != 0) {
      write_lengths(ciphertext[count++], Bytes{context_.cipher.aad.size()}, length_);
    }
    if (count != 0) hash(sum_, ciphertext, count);
  }

  void close() override { give_tag(sum_ ^ tag_mask_); }

  Counter counter_from_j0() {
    const ByteString& iv = context_.cipher.iv;
    if (!hashed_iv_) {
      const __uint128_t number = (__uint128_t{boost::endian::load_big_u64(iv.data())} << 32 |
                                  boost::endian::load_big_u32(iv.data() + 8)) +
                                 context_.messages_before;
      return Counter(number << 32 | 1);
    }
    Block j0{};
    hash_padded(j0, plus_big_endian(iv, context_.messages_before));
    Block lengths;
    write_lengths(lengths, Bytes{0}, Bytes{iv.size()});
    hash(j0, &lengths, 1);
    return Counter(j0);
  }

  void hash_padded(Block& sum, const ByteString& bytes) {
    if (bytes.empty()) return;
    std::vector<Block> blocks(blocks_in(bytes.size()));
    std::copy(bytes.begin(), bytes.end(), bytes_of(blocks.data()));
    hash(sum, blocks.data(), blocks.size());
  }

  void hash(Block& sum, const Block* blocks, std::size_t count) {
    context_.datapath->ghash.hash(context_.keys->hash, sum, blocks, count);
  }

  static void write_lengths(Block& block, Bytes first, Bytes second) {
    boost::endian::store_big_u64(block.data(), 8 * first.count());
    boost::endian::store_big_u64(block.data() + 8, 8 * second.count());
  }

  bool hashed_iv_;
  bool h_to_send_;
  bool j0_sent_ = false;
  bool last_sent_ = false;
  Counter counter_;
  Block tag_mask_{};
  Block sum_{};
  Bytes length_{0};
};

}  // namespace

std::unique_ptr<ModeStream> open_gcm(MessageContext&& context) {
  return std::make_unique<GcmStream>(std::move(context));
}

}  // namespace aessim
