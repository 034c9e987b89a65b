#pragma once

#include "models/keys/key_slots.h"

namespace aessim {

/// Chooses the slot for each message's key, as an engine's user must. The engine itself sees to it
/// that a key never replaces one that is still needed, so time plays no part.
class KeyLoader {
 public:
  struct Choice {
    std::uint64_t slot = 0;
    /// The key must be written there first.
    bool loads = false;
  };

  explicit KeyLoader(int slots) : slots_(slots), count_(static_cast<std::uint64_t>(slots)) {}

  /// Slots fill in turn, and then the least recently used is replaced.
  Choice slot_for(std::uint64_t key_number) {
    if (const auto* held = slots_.find(key_number)) return {held->derived, false};
    const std::uint64_t slot = filled_ < count_ ? filled_++ : slots_.least_recent().derived;
    slots_.store(key_number, slot);
    return {slot, true};
  }

 private:
  KeySlots<std::uint64_t, std::uint64_t> slots_;
  std::uint64_t count_;
  std::uint64_t filled_ = 0;
};

}  // namespace aessim
