#pragma once

#include "models/circuits/signals.h"
#include "models/circuits/target_memory.h"

namespace aessim::circuits {

/// A first-in, first-out queue, whose oldest entry can be read at once. Its fields are added one by
/// one, and then it is closed.
class Queue {
 public:
  Queue(Builder& builder, std::string name, std::uint64_t depth, const TargetMemory& target);

  /// Both are registers.
  [[nodiscard]] Signal has_entry() const { return has_entry_; }
  [[nodiscard]] Signal full() const { return full_; }

  /// What `value` was when the oldest entry was pushed. Control is stored apart from data, so that
  /// it can be simulated alone.
  Signal control(const std::string& name, Signal value);
  Signal data(const std::string& name, Signal value);

  /// A full queue may be pushed only if its depth is 1, and it is popped too.
  void close(Signal reset, Signal push, Signal pop);

 private:
  /// Each value, and the wire that gives it back.
  using Fields = std::vector<std::pair<Signal, Signal>>;

  Signal field(Fields& fields, const std::string& name, Signal value);

  Builder& builder_;
  std::string name_;
  std::uint64_t depth_;
  const TargetMemory& target_;
  Signal has_entry_;
  Signal full_;
  Fields control_;
  Fields data_;
};

/// A register that counts from 0 to `count` - 1, and round again.
struct Turn {
  Turn(Builder& builder, const std::string& name, std::uint64_t count, Signal reset, Signal steps);

  Signal now;
  Signal next;
};

}  // namespace aessim::circuits
