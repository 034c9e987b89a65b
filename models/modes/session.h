#pragma once

#include <memory>

#include "models/design/cipher_spec.h"
#include "models/modes/datapath.h"
#include "models/modes/mode_stream.h"
#include "models/traffic/message.h"
#include "models/traffic/statistics.h"

namespace aessim {

/// The messages of one run. It gives each its IV and its place in the output, and counts the bytes,
/// blocks, messages and tag into `totals`.
class Session {
 public:
  /// Without a `datapath`, messages are counted and divided into groups, but not read.
  Session(const CipherSpec& cipher, const Datapath* datapath, ByteSink* output,
          RunStatistics& totals);

  /// Counts a message that is empty and needs no block, and no key, from the cipher. False, with
  /// nothing done, for any other message: that one must be opened.
  bool skip_if_empty(const Message& message);

  /// Null without a datapath.
  [[nodiscard]] std::shared_ptr<KeyMaterial> expand_key(std::uint64_t key_number) const {
    return datapath_ != nullptr ? derive_keys(datapath_->keys, cipher_, key_number) : nullptr;
  }

  /// Call in the messages' order. `new_key` has the mode compute its own blocks for the key, which
  /// it leaves in `keys`. Throws InputError if the mode cannot take the message.
  std::unique_ptr<ModeStream> open(Message&& message, std::shared_ptr<KeyMaterial> keys,
                                   bool new_key);

 private:
  const CipherSpec& cipher_;
  const Datapath* datapath_;
  ByteSink* output_;
  RunStatistics& totals_;
  Bytes longest_;
  std::uint64_t messages_before_ = 0;
  std::uint64_t blocks_before_ = 0;
  Bytes output_before_{0};
};

}  // namespace aessim
