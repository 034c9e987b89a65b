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

  void prepare(BlockGroup& group, std::size_t most_data_blocks) override {
    if (context_.cipher.chained()) most_data_blocks = 1;
    const std::size_t bytes = next_bytes(most_data_blocks);
    const bool pad_now = padding_due_ && bytes < most_data_blocks * kBlockBytes;
    shape(group, 0, pad_now ? bytes / kBlockBytes + 1 : blocks_in(bytes), bytes);
    read(group.blocks.data(), bytes);
    if (const std::size_t spare = group.count * kBlockBytes - bytes; spare != 0) {
      pad(group.blocks[group.count - 1], spare);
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

  void absorb(BlockGroup& group) override {
    if (cbc_ && encrypting()) {
      chain_ = group.blocks[0];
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

 private:
  void pad(Block& last, std::size_t spare) {
    if (padding_due_) {
      std::fill(last.end() - spare, last.end(), static_cast<std::uint8_t>(spare));
      padding_due_ = false;
    } else if (context_.cipher.padding == Padding::zero) {
      context_.totals.zero_padding += Bytes{spare};
    } else {
      throw InputError(fmt::format(
          "the message ends {} bytes into a block, and {} needs whole blocks of 16. {}",
          kBlockBytes - spare, name_of(context_.cipher.mode),
          encrypting() ? "Set cipher.padding to pkcs7 or zero." : "Is the ciphertext cut short?"));
    }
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
