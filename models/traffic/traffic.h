#pragma once

#include <functional>

#include "models/traffic/key_sequence.h"
#include "models/traffic/links.h"
#include "models/traffic/message.h"
#include "models/traffic/sizes.h"

namespace aessim {

/// Gives the data of message number n, or none after the last. Asked once for each n, in order.
using MessageContents = std::function<std::optional<Message>(std::uint64_t)>;

/// So many messages of seeded bytes.
MessageContents seeded_contents(std::uint64_t seed, SizeSequence sizes, std::uint64_t messages);
/// The workload's own messages: seeded bytes, in its sizes.
MessageContents seeded_contents(const WorkloadSpec& workload);

/// Calls `checkpoint`, if there is one, every so many messages. Empty messages take no cycles, so a
/// run of them reports no progress of its own.
MessageContents with_checkpoints(MessageContents contents, const std::function<void()>& checkpoint);

/// Gives each message its key, and its times on the line and through the host.
class Traffic final : public MessageSource {
 public:
  Traffic(const WorkloadSpec& workload, Frequency clock, MessageContents contents);

  std::optional<Message> next() override;

 private:
  MessageContents contents_;
  KeySequence keys_;
  std::optional<Line> line_;
  HostLink host_;
  std::uint64_t number_ = 0;
};

}  // namespace aessim
