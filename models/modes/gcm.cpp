#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <utility>

#include "models/cipher/counter.h"
#include "models/design/error.h"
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

  bool exhausted() override { return j0_sent_ && MessageStream::exhausted(); }
  std::size_t groups_overlapped() override {
    return hashed_iv_ && !h_to_send_ && !j0_sent_ ? 0 : kAllGroups;
  }

 private:
  /// The bits of a group's step.
  static constexpr int kHasH = 1;
  static constexpr int kHasJ0 = 2;

  GroupShape next_group(std::size_t most_data_blocks) override {
    const bool send_h = std::exchange(h_to_send_, false);
    if (send_h && hashed_iv_) return {1, 0, 0, kHasH};
    const bool send_j0 = !std::exchange(j0_sent_, true);
    GroupShape shape = MessageStream::next_group(most_data_blocks);
    shape.own_blocks = (send_h ? 1U : 0U) + (send_j0 ? 1U : 0U);
    shape.step = (send_h ? kHasH : 0) | (send_j0 ? kHasJ0 : 0);
    if ((length_ += Bytes{shape.data_bytes}) > context_.cipher.traits().longest_message) {
      throw InputError(context_.cipher.too_long_words());
    }
    return shape;
  }

  void load(BlockGroup& group) override {
    read(group.masks.data() + group.overhead, group.data_bytes);
    Block* block = group.blocks.data();
    if ((group.step & kHasH) != 0) *block++ = Block{};
    if ((group.step & kHasJ0) != 0) {
      j0_ = make_j0();
      counter_ = boost::endian::load_big_u32(j0_.data() + 12);
    }
    const Block j0 = j0_;
    std::uint32_t counter = counter_;
    for (Block* end = group.blocks.data() + group.count; block != end; ++block) {
      *block = j0;
      boost::endian::store_big_u32(block->data() + 12, counter++);
    }
    counter_ = counter;
  }

  void store(BlockGroup& group) override {
    if ((group.step & kHasH) != 0) context_.keys->hash = make_ghash_key(group.blocks[0]);
    if ((group.step & kHasJ0) != 0) {
      tag_mask_ = group.blocks[group.overhead - 1];
      hash_padded(sum_, context_.cipher.aad);
    }
    if (group.data_bytes == 0) return;
    unmask(group);
    Block* data = group.blocks.data() + group.overhead;
    write(data, group.data_bytes);
    const std::size_t count = group.count - group.overhead;
    std::fill(bytes_of(data) + group.data_bytes, bytes_of(data + count), 0);
    context_.datapath->ghash.hash(context_.keys->hash, sum_,
                                  encrypting() ? data : group.masks.data() + group.overhead, count);
  }

  void close() override {
    hash_lengths(sum_, Bytes{context_.cipher.aad.size()}, length_);
    give_tag(sum_ ^ tag_mask_);
  }

  Block make_j0() {
    Block j0{};
    if (hashed_iv_) {
      hash_padded(j0, plus_big_endian(context_.cipher.iv, context_.messages_before));
      hash_lengths(j0, Bytes{0}, Bytes{context_.cipher.iv.size()});
    } else {
      j0 = first_iv();
      add_to_bytes(j0.rbegin() + 4, j0.rend(), context_.messages_before);
      j0.back() = 1;
    }
    return j0;
  }

  void hash_padded(Block& sum, const ByteString& bytes) {
    if (bytes.empty()) return;
    std::vector<Block> blocks(blocks_in(bytes.size()));
    std::copy(bytes.begin(), bytes.end(), bytes_of(blocks.data()));
    context_.datapath->ghash.hash(context_.keys->hash, sum, blocks.data(), blocks.size());
  }

  void hash_lengths(Block& sum, Bytes first, Bytes second) {
    Block lengths;
    boost::endian::store_big_u64(lengths.data(), 8 * first.count());
    boost::endian::store_big_u64(lengths.data() + 8, 8 * second.count());
    context_.datapath->ghash.hash(context_.keys->hash, sum, &lengths, 1);
  }

  bool hashed_iv_;
  bool h_to_send_;
  bool j0_sent_ = false;
  Block j0_{};
  std::uint32_t counter_ = 0;  ///< It wraps without a carry into the rest of J0.
  Block tag_mask_{};
  Block sum_{};
  Bytes length_{0};
};

}  // namespace

std::unique_ptr<ModeStream> open_gcm(MessageContext&& context) {
  return std::make_unique<GcmStream>(std::move(context));
}

}  // namespace aessim
