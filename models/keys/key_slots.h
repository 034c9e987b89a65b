#pragma once

#include <boost/container_hash/hash.hpp>
#include <list>
#include <memory>
#include <unordered_map>

#include "models/keys/key_material.h"

namespace aessim {

/// The keys that a design keeps, each with what was derived from it. When all slots are taken, the
/// least recently used is given up.
template <typename KeyId, typename Derived>
class KeySlots {
 public:
  /// A slot never moves, so it can be pointed to.
  struct Slot {
    KeyId key{};
    Derived derived{};
    /// Messages that still read their round keys from it.
    std::uint64_t users = 0;
  };

  explicit KeySlots(int count) : count_(static_cast<std::size_t>(count)) {}

  /// The slot that holds the key, which becomes the most recently used. Null on a miss.
  Slot* find(const KeyId& key) {
    if (!slots_.empty() && slots_.back().key == key) return &slots_.back();
    const auto found = by_key_.find(key);
    if (found == by_key_.end()) return nullptr;
    slots_.splice(slots_.end(), slots_, found->second);
    return &slots_.back();
  }

  /// Whether the slot that a new key would take has no users.
  [[nodiscard]] bool can_store() const {
    return slots_.size() < count_ || slots_.front().users == 0;
  }

  [[nodiscard]] const Slot& least_recent() const { return slots_.front(); }

  Slot& store(const KeyId& key, Derived derived) {
    if (slots_.size() < count_) {
      slots_.emplace_back();
    } else {
      by_key_.erase(slots_.front().key);
      slots_.splice(slots_.end(), slots_, slots_.begin());
    }
    by_key_[key] = std::prev(slots_.end());
    return slots_.back() = {key, std::move(derived)};
  }

  void clear() {
    by_key_.clear();
    slots_.clear();
  }

 private:
  std::size_t count_;
  std::list<Slot> slots_;  ///< The least recently used first.
  std::unordered_map<KeyId, typename std::list<Slot>::iterator, boost::hash<KeyId>> by_key_;
};

/// The slots of one run, whose keys are known by their number in the workload.
using NumberedKeySlots = KeySlots<std::uint64_t, std::shared_ptr<KeyMaterial>>;

}  // namespace aessim
