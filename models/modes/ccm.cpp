#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <stdexcept>

#include "models/cipher/counter.h"
#include "models/design/error.h"
#include "models/modes/message_stream.h"

namespace aessim {
namespace {

/// NIST SP 800-38C. The MAC's chain takes B0, the AAD (A) and the plaintext (P), and the counter
/// blocks (S) go in its gaps, one block to a group:
///
///     B0  A1  S1  A2  S2  P1  S3  P2  S0  P3
///
/// Each counter block is one link ahead of the data that it masks. So a link never waits for the
/// counter block just before it, even in a decryption, and two blocks of plaintext are kept.
class CcmStream final : public MessageStream {
 public:
  explicit CcmStream(MessageContext&& context)
      : MessageStream(std::move(context)),
        size_(known_size()),
        aad_blocks_(context_.cipher.chained_aad_blocks()),
        data_blocks_(blocks_in(size_.count())) {
    if (context_.cipher.iv.size() > context_.cipher.traits().longest_iv) {
      throw std::invalid_argument("a CCM nonce must leave room for the length");
    }
  }

  bool exhausted() override { return links_ > aad_blocks_ + data_blocks_; }
  std::size_t groups_overlapped() override {
    if (counter_is_next()) return kAllGroups;
    return counters_ != 0 ? 1 : 0;
  }

 private:
  enum Step { kLink, kDataCounter, kTagCounter };

  [[nodiscard]] Bytes known_size() const {
    if (context_.size) return *context_.size;
    throw InputError("CCM must know a message's length before it starts");
  }

  [[nodiscard]] bool counter_is_next() const { return links_ == aad_blocks_ + counters_; }

  GroupShape next_group(std::size_t /*most_data_blocks*/) override {
    if (!counter_is_next()) return {1, 0, 0, kLink, links_++ > aad_blocks_};
    if (++counters_ > data_blocks_) return {1, 0, 0, kTagCounter};
    return {0, 1, context_.input->available(kBlockBytes), kDataCounter};
  }

  void load(BlockGroup& group) override {
    read(group.masks.data(), group.data_bytes);
    group.blocks[0] = group.step == kLink
                          ? chain_ ^ mac_input(links_ - 1)
                          : nonce_block(0, group.step == kDataCounter ? counters_ : 0);
  }

  void store(BlockGroup& group) override {
    Block& block = group.blocks[0];
    if (group.step != kDataCounter) {
      (group.step == kLink ? chain_ : tag_mask_) = block;
      return;
    }
    unmask(group);
    write(&block, group.data_bytes);
    std::fill(block.begin() + group.data_bytes, block.end(), 0);
    plaintext_[masked_++ % plaintext_.size()] = encrypting() ? group.masks[0] : block;
  }

  void close() override { give_tag(chain_ ^ tag_mask_); }

  [[nodiscard]] Block mac_input(std::uint64_t link) const {
    if (link > aad_blocks_) return plaintext_[(link - aad_blocks_ - 1) % plaintext_.size()];
    if (link > 0) return aad_block(link - 1);
    const int flags = (aad_blocks_ != 0 ? 0x40 : 0) | (context_.cipher.tag_bits / 16 - 1) << 3;
    return nonce_block(static_cast<std::size_t>(flags), size_.count());
  }

  /// B0 or a counter block: flags, the nonce, and a number that fits the rest.
  [[nodiscard]] Block nonce_block(std::size_t flags, std::uint64_t number) const {
    const CipherSpec& cipher = context_.cipher;
    Block block{static_cast<std::uint8_t>(flags | (cipher.length_field_bytes() - 1))};
    boost::endian::store_big_u64(block.data() + 8, number);
    const auto nonce_end = std::copy(cipher.iv.begin(), cipher.iv.end(), block.begin() + 1);
    add_to_bytes(std::reverse_iterator(nonce_end), block.rend() - 1, context_.messages_before);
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
  std::uint64_t data_blocks_;
  /// Blocks of each stream that have been prepared, and data blocks that have been stored.
  std::uint64_t links_ = 0;
  std::uint64_t counters_ = 0;
  std::uint64_t masked_ = 0;
  std::array<Block, 2> plaintext_{};
  Block chain_{};
  Block tag_mask_{};
};

}  // namespace

std::unique_ptr<ModeStream> open_ccm(MessageContext&& context) {
  return std::make_unique<CcmStream>(std::move(context));
}

}  // namespace aessim
