#pragma once

#include <memory>
#include <optional>

#include "models/cipher/block.h"
#include "models/design/quantities.h"

namespace aessim {

/// The bytes of one message, read once from front to back.
class ByteSource {
 public:
  virtual ~ByteSource() = default;
  /// How many bytes are left, or `limit` if that is fewer.
  virtual std::size_t available(std::size_t limit) = 0;
  /// `count` must be available.
  virtual void read(std::uint8_t* bytes, std::size_t count) = 0;
  /// Passes over bytes whose values are not needed. `count` must be available.
  virtual void skip(std::size_t count);
};

/// Takes a run's output: every message's result, end to end in the messages' order. One message is
/// written from front to back, but messages that overlap are written out of turn.
class ByteSink {
 public:
  virtual ~ByteSink() = default;
  virtual void write(Bytes offset, const std::uint8_t* bytes, std::size_t count) = 0;
};

struct Message {
  std::unique_ptr<ByteSource> data;
  /// Unknown only for a stream, which must be the run's one message, on a hardware topology.
  std::optional<Bytes> size;
  std::uint64_t key_number = 0;
  Cycles arrival{0};
  /// When a host has handed it to hardware, if that is later than its arrival.
  Cycles handed_over{0};
};

class MessageSource {
 public:
  virtual ~MessageSource() = default;
  /// Messages come in order of arrival. None once they have run out.
  virtual std::optional<Message> next() = 0;
};

/// Follows messages into a design, and out of it.
class FlowWatcher {
 public:
  virtual ~FlowWatcher() = default;
  /// Hardware has taken a block, or a thread a whole message. The mode's own blocks have no
  /// payload. Calls come in order of time.
  virtual void entered(Cycles at, Bytes payload) = 0;
  /// Once for each message.
  virtual void finished(Cycles /*at*/) {}
};

}  // namespace aessim
