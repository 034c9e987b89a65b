#pragma once

#include <memory>

#include "models/design/cipher_spec.h"
#include "models/modes/datapath.h"
#include "models/modes/mode_stream.h"
#include "models/traffic/message.h"
#include "models/traffic/statistics.h"

namespace aessim {

/// What a mode is given for one message.
struct MessageContext {
  const CipherSpec& cipher;
  std::unique_ptr<ByteSource> input;
  std::optional<Bytes> size;
  ByteSink* output;
  Bytes output_offset;
  std::shared_ptr<KeyMaterial> keys;
  bool new_key;
  const Datapath* datapath;  ///< Null, like `keys`, in a run without data.
  RunStatistics& totals;
  std::uint64_t messages_before;
  std::uint64_t blocks_before;
};

/// What every mode shares: reading a message into groups, and writing its result. A mode says which
/// blocks there are in `next_group`, which never looks at their values, and gives them those in
/// `load` and `store`, which a run without data never calls.
class MessageStream : public ModeStream {
 public:
  bool exhausted() override { return context_.input->available(1) == 0; }
  std::size_t groups_overlapped() override { return context_.cipher.chained() ? 0 : kAllGroups; }
  void prepare(BlockGroup& group, std::size_t most_data_blocks) final;
  void absorb(BlockGroup& group) final {
    if (context_.datapath != nullptr) store(group);
  }
  void finish() final;

 protected:
  struct GroupShape {
    std::size_t own_blocks = 0;
    std::size_t data_blocks = 0;
    std::size_t data_bytes = 0;
    int step = 0;
    bool chained = false;
    bool second_pass = false;
  };

  explicit MessageStream(MessageContext&& context) : context_(std::move(context)) {}

  /// Unless overridden: data alone, which is chained if the mode is.
  virtual GroupShape next_group(std::size_t most_data_blocks);
  /// Fills in the cipher's inputs, and reads the group's `data_bytes` to do so.
  virtual void load(BlockGroup& group) = 0;
  /// Turns the cipher's outputs into the message's.
  virtual void store(BlockGroup& group) = 0;
  /// Follows the last `store`.
  virtual void close() {}

  [[nodiscard]] bool encrypting() const { return context_.cipher.direction == Direction::encrypt; }
  /// The configured IV of a mode whose IV is one block.
  [[nodiscard]] Block first_iv() const;
  /// Reads payload, and fills a ragged last block with zeros.
  void read(Block* blocks, std::size_t bytes);
  void write(const Block* blocks, std::size_t bytes);
  /// XORs each of the group's data blocks with its mask.
  static void unmask(BlockGroup& group);
  /// Sets the rest to zero.
  static void keep_first_bytes(Block& block, std::size_t count);
  /// Cuts the message's tag to length, and checks it or reports it.
  void give_tag(const Block& tag);

  MessageContext context_;

 private:
  void deliver(const std::uint8_t* bytes, std::size_t count);

  ByteString unwritten_;
};

std::unique_ptr<ModeStream> open_ecb_or_cbc(MessageContext&& context);
std::unique_ptr<ModeStream> open_cfb_or_ofb(MessageContext&& context);
std::unique_ptr<ModeStream> open_ctr(MessageContext&& context);
std::unique_ptr<ModeStream> open_xts(MessageContext&& context);
std::unique_ptr<ModeStream> open_gcm(MessageContext&& context);
std::unique_ptr<ModeStream> open_ccm(MessageContext&& context);
std::unique_ptr<ModeStream> open_cmac(MessageContext&& context);

}  // namespace aessim
