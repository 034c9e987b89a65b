#include <algorithm>

#include "models/cipher/counter.h"
#include "models/modes/message_stream.h"

namespace aessim {
namespace {

/// The modes that encrypt a feedback block, and XOR the data with the result. OFB feeds back that
/// result, and CFB the ciphertext, which a decryption has from the start.
class FeedbackStream final : public MessageStream {
 public:
  explicit FeedbackStream(MessageContext&& context)
      : MessageStream(std::move(context)),
        feedback_(plus_big_endian(first_iv(), context_.messages_before)) {}

 private:
  void load(BlockGroup& group) override {
    read(group.masks.data(), group.data_bytes);
    group.blocks[0] = feedback_;
    if (context_.cipher.mode == Mode::ofb) {
      std::fill_n(group.blocks.begin() + 1, group.count - 1, Block{});
      return;
    }
    // In an encryption, chaining turns each of these plaintext blocks into its ciphertext.
    std::copy_n(group.masks.begin(), group.count - 1, group.blocks.begin() + 1);
    feedback_ = group.masks[group.count - 1];
  }

  void store(BlockGroup& group) override {
    const Block& last = group.blocks[group.count - 1];
    if (context_.cipher.mode == Mode::ofb) feedback_ = last;
    unmask(group);
    if (context_.cipher.mode == Mode::cfb && encrypting()) feedback_ = last;
    write(group.blocks.data(), group.data_bytes);
  }

  Block feedback_;
};

}  // namespace

std::unique_ptr<ModeStream> open_cfb_or_ofb(MessageContext&& context) {
  return std::make_unique<FeedbackStream>(std::move(context));
}

}  // namespace aessim
