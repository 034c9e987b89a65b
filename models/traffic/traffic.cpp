#include "models/traffic/traffic.h"

#include "models/traffic/sources.h"

namespace aessim {

MessageContents seeded_contents(std::uint64_t seed, SizeSequence sizes, std::uint64_t messages) {
  return [seed, sizes = std::move(sizes), messages](std::uint64_t number) {
    std::optional<Message> message;
    if (number >= messages) return message;
    const Bytes size = sizes();
    // Filled in place: a copy of what was just written field by field stalls the CPU.
    message.emplace().data = seeded_bytes(seed, number, size);
    message->size.emplace(size);
    return message;
  };
}

MessageContents seeded_contents(const WorkloadSpec& workload) {
  return seeded_contents(workload.seed, dealt_sizes(workload.sizes), workload.messages.value_or(1));
}

MessageContents with_checkpoints(MessageContents contents,
                                 const std::function<void()>& checkpoint) {
  constexpr std::uint64_t kMessagesBetweenCheckpoints = 4096;
  if (!checkpoint) return contents;
  return [contents = std::move(contents), checkpoint](std::uint64_t number) {
    if ((number + 1) % kMessagesBetweenCheckpoints == 0) checkpoint();
    return contents(number);
  };
}

Traffic::Traffic(const WorkloadSpec& workload, Frequency clock, MessageContents contents)
    : contents_(std::move(contents)), keys_(workload), host_(workload.host, clock) {
  if (workload.bits_per_second) line_.emplace(workload, clock);
}

std::optional<Message> Traffic::next() {
  std::optional<Message> message = contents_(number_);
  if (!message) return message;
  ++number_;
  message->key_number = keys_.next();
  const Bytes size = message->size.value_or(Bytes{0});
  if (line_) message->arrival = line_->arrival(size);
  if (!host_.costs_nothing()) message->handed_over = host_.hand_over(message->arrival, size);
  return message;
}

}  // namespace aessim
