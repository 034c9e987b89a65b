#include <fmt/format.h>

#include <algorithm>

#include "models/cipher/counter.h"
#include "models/design/error.h"
#include "models/modes/message_stream.h"

namespace aessim {
namespace {

/// The modes that put the data itself through the cipher, and so need whole blocks.
class WholeBlockStream final : public MessageStream {
 public:
  explicit WholeBlockStream(MessageContext&& context)
      : MessageStream(std::move(context)),
        cbc_(context_.cipher.mode == Mode::cbc),
        pkcs7_(context_.cipher.padding == Padding::pkcs7),
        padding_due_(pkcs7_ && encrypting()),
        chain_(plus_big_endian(first_iv(), context_.messages_before)) {
    if (pkcs7_ && exhausted()) {
      throw InputError(
          "the input is empty, but a ciphertext with pkcs7 padding has at least one block");
    }
  }

  bool exhausted() override { return !padding_due_ && MessageStream::exhausted(); }

 private:
  GroupShape next_group(std::size_t most_data_blocks) override {
    GroupShape shape = MessageStream::next_group(most_data_blocks);
    if (padding_due_ && shape.data_bytes < most_data_blocks * kBlockBytes) {
      shape.data_blocks = shape.data_bytes / kBlockBytes + 1;
      padding_due_ = false;
    } else if (shape.data_bytes % kBlockBytes != 0) {
      count_zero_padding(shape.data_bytes % kBlockBytes);
    }
    return shape;
  }

  void load(BlockGroup& group) override {
    read(group.blocks.data(), group.data_bytes);
    if (const std::size_t spare = group.count * kBlockBytes - group.data_bytes; pkcs7_) {
      Block& last = group.blocks[group.count - 1];
      std::fill(last.end() - spare, last.end(), static_cast<std::uint8_t>(spare));
    }
    if (cbc_ && encrypting()) {
      group.blocks[0] = group.blocks[0] ^ chain_;
    } else if (cbc_) {
      group.masks[0] = chain_;
      std::copy_n(group.blocks.begin(), group.count - 1, group.masks.begin() + 1);
      chain_ = group.blocks[group.count - 1];
    }
    ++groups_in_flight_;
  }

  void store(BlockGroup& group) override {
    if (cbc_ && encrypting()) {
      chain_ = group.blocks[group.count - 1];
    } else if (cbc_) {
      unmask(group);
    }
    std::size_t bytes = group.count * kBlockBytes;
    if (--groups_in_flight_ == 0 && pkcs7_ && !encrypting() && exhausted()) {
      const std::size_t padding = pkcs7_length(group.blocks[group.count - 1]);
      bytes -= padding;
      context_.totals.bytes -= Bytes{padding};
    }
    write(group.blocks.data(), bytes);
  }

  void count_zero_padding(std::size_t ragged_bytes) {
    if (context_.cipher.padding != Padding::zero) {
      throw InputError(fmt::format(
          "the message ends {} bytes into a block, and {} needs whole blocks of 16. {}",
          ragged_bytes, name_of(context_.cipher.mode),
          encrypting() ? "Set cipher.padding to pkcs7 or zero." : "Is the ciphertext cut short?"));
    }
    context_.totals.zero_padding += Bytes{kBlockBytes - ragged_bytes};
  }

  static std::size_t pkcs7_length(const Block& last) {
    const std::uint8_t length = last.back();
    if (length == 0 || length > kBlockBytes ||
        std::count(last.end() - length, last.end(), length) != length) {
      throw InputError(
          "the decrypted data does not end in pkcs7 padding. Check cipher.key, cipher.iv and "
          "cipher.mode, or set cipher.padding to none.");
    }
    return length;
  }

  bool cbc_;
  bool pkcs7_;
  bool padding_due_;
  Block chain_;
  std::size_t groups_in_flight_ = 0;
};

}  // namespace

std::unique_ptr<ModeStream> open_ecb_or_cbc(MessageContext&& context) {
  return std::make_unique<WholeBlockStream>(std::move(context));
}

}  // namespace aessim
