#pragma once

#include <functional>
#include <optional>

#include "models/design/design.h"
#include "models/modes/session.h"
#include "models/timing/hardware/batch.h"

namespace aessim {

/// Brings messages in, in order, and gets each its key. It works one message ahead: with a slot to
/// spare, the next key is expanded while the message before is in the lanes.
class Admission {
 public:
  Admission(MessageSource& source, Session& session, const CipherSpec& cipher, const Design& design,
            RunStatistics& totals);

  /// Fetches the next message, if none is waiting. Messages that need nothing from the cipher are
  /// finished at once, and `skipped` is told when each arrived.
  void fetch(Cycles now, const std::function<void(Cycles)>& skipped);

  [[nodiscard]] bool waiting() const { return waiting_; }
  [[nodiscard]] Cycles arrival() const { return arrival_; }
  /// When the hardware has the waiting message: at its arrival, unless a host hands it over.
  [[nodiscard]] Cycles handed_over() const { return handed_over_; }
  /// When the waiting message's first block may enter. kNever while it has no key slot.
  [[nodiscard]] Cycles ready() const { return next_ != nullptr ? next_->not_before : kNever; }

  OpenMessage& take();
  /// The message's last block has finished, so its key slot may be given up.
  void release(OpenMessage& message, Cycles now);

 private:
  void find_key(Cycles now);

  MessageSource& source_;
  Session& session_;
  const CipherSpec& cipher_;
  RunStatistics& totals_;
  NumberedKeySlots slots_;
  Pool<OpenMessage> messages_;
  /// What a new key costs before its first block can enter. With none, blocks carry their own round
  /// keys, and read no slot.
  Cycles key_setup_;
  /// Whether an expansion needs the lanes' S-boxes, and so waits until no message is open.
  bool borrows_sboxes_;
  /// What a slot's keys, and a block, spend in a narrow port.
  Cycles key_transfer_;
  Cycles block_transfer_;
  Cycles key_port_free_{0};
  std::uint64_t open_messages_ = 0;

  std::uint64_t fetched_ = 0;
  bool waiting_ = false;
  Cycles arrival_{0};
  Cycles handed_over_{0};
  std::optional<Message> keyless_;
  OpenMessage* next_ = nullptr;
};

}  // namespace aessim
