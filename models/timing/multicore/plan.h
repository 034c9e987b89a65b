#pragma once

#include <functional>
#include <memory>

#include "models/design/design.h"
#include "models/timing/multicore/message_work.h"

namespace aessim {

/// Something that a thread does with a data block.
struct ThreadEvent {
  enum class Kind { take, transform, release };

  Time at = 0;
  Kind kind = Kind::take;
  std::size_t thread = 0;
  /// Counts the message's data blocks from 0.
  std::uint64_t block = 0;
  /// What is done, or for `take` done next, or for `release` done last.
  const CipherStep* step = nullptr;
};

using ThreadListener = std::function<void(const ThreadEvent&)>;

/// When a message's data blocks pass the points that results report.
struct Milestones {
  /// Block 0, from entering to complete.
  Time first_latency = 0;
  Time first_result = 0;
  Time last_result = 0;
};

/// The thread that applies each Transformation, in its order.
using UnitThreads = std::array<std::size_t, kNames<Transformation>.size()>;

/// How threads work through the data of one message. Time counts from before the first spawn until
/// the message is complete.
class Plan {
 public:
  virtual ~Plan() = default;

  [[nodiscard]] const TimeUse& use() const { return use_; }
  [[nodiscard]] const Milestones& milestones() const { return milestones_; }
  [[nodiscard]] virtual UnitThreads threads_of(std::uint64_t block) const = 0;
  /// Tells every event, in order of time.
  virtual void replay(const ThreadListener& listener) const = 0;

 protected:
  TimeUse use_;
  Milestones milestones_;
};

/// A pool's threads, or else the most that any message will be given.
std::size_t most_threads(const Design& design);

/// The same design as a plain loop on one thread, which speed-ups are measured against.
Design on_one_thread(Design design);

std::unique_ptr<Plan> plan_fork_join(const Design& design, Bytes size);
/// The message must have a data block.
std::unique_ptr<Plan> plan_ring(const Design& design, Bytes size);
/// One of those two, as the design says.
std::unique_ptr<Plan> plan_message(const Design& design, Bytes size);

}  // namespace aessim
