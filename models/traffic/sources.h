#pragma once

#include "models/traffic/message.h"

namespace aessim {

/// One of a seed's pseudo-random words.
std::uint64_t seeded_word(std::uint64_t seed, std::uint64_t number);

/// Pseudo-random bytes, which depend only on the seed and their message's number.
std::unique_ptr<ByteSource> seeded_bytes(std::uint64_t seed, std::uint64_t number, Bytes size);
/// A message of those.
Message seeded_message(std::uint64_t seed, std::uint64_t number, Bytes size);

Message stored_message(ByteString bytes);

/// Keeps a run's output in memory.
class MemorySink final : public ByteSink {
 public:
  void write(Bytes offset, const std::uint8_t* bytes, std::size_t count) override;

  ByteString contents;
};

/// Offers one message, at cycle 0.
class SingleMessage final : public MessageSource {
 public:
  explicit SingleMessage(Message message) : message_(std::move(message)) {}
  std::optional<Message> next() override;

 private:
  std::optional<Message> message_;
};

}  // namespace aessim
