#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <stdexcept>

#include "models/cipher/counter.h"
#include "models/design/error.h"
#include "models/modes/message_stream.h"

namespace aessim {
namespace {

/// NIST SP 800-38C. The MAC's chain takes B0, the AAD (A) and the plaintext (P), and the counter
/// blocks (S) go in its gaps:
///
///     B0  A1  S1  A2  S2  P1  S3  P2  S0  P3
///
/// Each of these is a group, and the data is cut into pieces of as many blocks as a group may have.
/// With pieces of one block, this is the order in which hardware works. Each counter group is one
/// link ahead of the data that it masks. So a link never waits for the counter group just before
/// it, even in a decryption, and two pieces of plaintext are kept.
class CcmStream final : public MessageStream {
 public:
  explicit CcmStream(MessageContext&& context)
      : MessageStream(std::move(context)),
        size_(known_size()),
        aad_blocks_(context_.cipher.chained_aad_blocks()),
        unstarted_(blocks_in(size_.count())) {
    if (context_.cipher.iv.size() > context_.cipher.traits().longest_iv) {
      throw std::invalid_argument("a CCM nonce must leave room for the length");
    }
    nonce_ = nonce_block();
  }

  bool exhausted() override { return tag_counter_sent_ && counter_is_next(); }
  std::size_t groups_overlapped() override {
    if (counter_is_next()) return kAllGroups;
    return counters_ != 0 ? 1 : 0;
  }
  [[nodiscard]] std::uint64_t pairs_ahead() const override {
    return counters_ != 0 && counter_is_next() ? unstarted_ : 0;
  }

 private:
  struct Piece {
    std::size_t blocks = 0;
    std::vector<Block> plaintext;
  };

  enum Step { kOpeningLink, kDataLinks, kDataCounters, kTagCounter };

  [[nodiscard]] Bytes known_size() const {
    if (context_.size) return *context_.size;
    throw InputError("CCM must know a message's length before it starts");
  }

  [[nodiscard]] bool counter_is_next() const { return links_ == aad_blocks_ + counters_; }

  Piece& piece(std::uint64_t number) { return pieces_[number % pieces_.size()]; }
  Piece& linked_piece() { return piece(links_ - aad_blocks_ - 2); }

  GroupShape next_group(std::size_t most_data_blocks) override {
    if (!counter_is_next()) {
      if (links_++ <= aad_blocks_) return {1, 0, 0, kOpeningLink};
      return {linked_piece().blocks, 0, 0, kDataLinks, true, true};
    }
    const std::size_t blocks = std::min<std::uint64_t>(most_data_blocks, unstarted_);
    piece(counters_++).blocks = blocks;
    unstarted_ -= blocks;
    tag_counter_sent_ = blocks == 0;
    if (tag_counter_sent_) return {1, 0, 0, kTagCounter};
    return {0, blocks, context_.input->available(blocks * kBlockBytes), kDataCounters};
  }

  void load(BlockGroup& group) override {
    Block* const blocks = group.blocks.data();
    if (group.step == kOpeningLink) {
      blocks[0] = chain_ ^ (links_ == 1 ? b0() : aad_block(links_ - 2));
    } else if (group.step == kDataLinks) {
      std::copy_n(linked_piece().plaintext.data(), group.count, blocks);
      blocks[0] = blocks[0] ^ chain_;
    } else if (group.step == kTagCounter) {
      blocks[0] = nonce_;
    } else {
      read(group.masks.data(), group.data_bytes);
      const std::uint64_t first = blocks_in(size_.count()) - unstarted_ - group.count + 1;
      for (std::size_t i = 0, count = group.count; i < count; ++i) blocks[i] = numbered(first + i);
    }
  }

  void store(BlockGroup& group) override {
    Block* const blocks = group.blocks.data();
    if (group.step != kDataCounters) {
      (group.step == kTagCounter ? tag_mask_ : chain_) = blocks[group.count - 1];
      return;
    }
    unmask(group);
    write(blocks, group.data_bytes);
    std::fill(bytes_of(blocks) + group.data_bytes, bytes_of(blocks + group.count), 0);
    const Block* const plaintext = encrypting() ? group.masks.data() : blocks;
    piece(masked_++).plaintext.assign(plaintext, plaintext + group.count);
  }

  void close() override { give_tag(chain_ ^ tag_mask_); }

  /// Counter block 0: flags, the nonce, and room for a number.
  [[nodiscard]] Block nonce_block() const {
    const CipherSpec& cipher = context_.cipher;
    Block block{static_cast<std::uint8_t>(cipher.length_field_bytes() - 1)};
    const auto nonce_end = std::copy(cipher.iv.begin(), cipher.iv.end(), block.begin() + 1);
    add_to_bytes(std::reverse_iterator(nonce_end), block.rend() - 1, context_.messages_before);
    return block;
  }

  /// The same with a number that fits its room.
  [[nodiscard]] Block numbered(std::uint64_t number) const {
    Block block = nonce_;
    const std::uint64_t low = boost::endian::load_big_u64(nonce_.data() + 8);
    boost::endian::store_big_u64(block.data() + 8, low | number);
    return block;
  }

  [[nodiscard]] Block b0() const {
    const int flags = (aad_blocks_ != 0 ? 0x40 : 0) | (context_.cipher.tag_bits / 16 - 1) << 3;
    Block block = numbered(size_.count());
    block[0] |= static_cast<std::uint8_t>(flags);
    return block;
  }

  /// The AAD follows its own length, and is filled with zeros to whole blocks.
  [[nodiscard]] Block aad_block(std::uint64_t number) const {
    const ByteString& aad = context_.cipher.aad;
    const std::size_t prefix = context_.cipher.aad_length_bytes();
    Block block{};
    if (number == 0) {
      add_to_bytes(block.rend() - prefix, block.rend(), aad.size());
      if (prefix > 2) boost::endian::store_big_u16(block.data(), prefix == 6 ? 0xfffe : 0xffff);
    }
    const std::size_t place = number == 0 ? prefix : 0;
    const std::size_t done = number * kBlockBytes + place - prefix;
    std::copy_n(aad.data() + done, std::min(kBlockBytes - place, aad.size() - done), &block[place]);
    return block;
  }

  Bytes size_;
  std::uint64_t aad_blocks_;
  std::uint64_t unstarted_;  ///< Data blocks that are in no piece yet.
  bool tag_counter_sent_ = false;
  /// Groups of each stream that have been prepared, and pieces that have been stored.
  std::uint64_t links_ = 0;
  std::uint64_t counters_ = 0;
  std::uint64_t masked_ = 0;
  std::array<Piece, 2> pieces_;
  Block nonce_{};
  Block chain_{};
  Block tag_mask_{};
};

}  // namespace

std::unique_ptr<ModeStream> open_ccm(MessageContext&& context) {
  return std::make_unique<CcmStream>(std::move(context));
}

}  // namespace aessim
