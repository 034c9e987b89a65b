#pragma once

#include <algorithm>
#include <utility>

#include "models/traffic/links.h"
#include "models/traffic/message.h"
#include "models/traffic/sizes.h"

namespace aessim {

/// Finds the most payload that has arrived and not yet entered the design. It works the arrivals
/// out for itself, as a design that has fallen behind does not ask for a message until long after.
class Backlog final : public FlowWatcher {
 public:
  Backlog(const Line& line, SizeSequence sizes, std::uint64_t messages)
      : line_(line), sizes_(std::move(sizes)), messages_left_(messages) {
    await_next();
  }

  /// A message that arrives in the same cycle has arrived first.
  void entered(Cycles at, Bytes payload) override {
    for (; next_arrival_ <= at; await_next()) peak_ = std::max(peak_, waiting_ += next_size_);
    waiting_ -= payload;
  }

  [[nodiscard]] Bytes peak() const { return peak_; }

 private:
  void await_next() {
    next_arrival_ = kNever;
    if (messages_left_ == 0) return;
    --messages_left_;
    next_size_ = sizes_();
    next_arrival_ = line_.arrival(next_size_);
  }

  Line line_;
  SizeSequence sizes_;
  std::uint64_t messages_left_;
  Bytes next_size_;
  Cycles next_arrival_;
  Bytes waiting_;
  Bytes peak_;
};

}  // namespace aessim
