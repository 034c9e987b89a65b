#pragma once

#include <array>

#include "models/circuits/keys/key_path.h"
#include "models/circuits/round/timer.h"

namespace aessim::circuits {

/// A value, and the cycle in which to store it.
struct KeyWrite {
  Signal when = kLow;
  Signal value;
};

/// A lane's S-boxes, on loan: `result` is `word` substituted, `latency` cycles later.
struct BorrowedSboxes {
  Signal word;  ///< A wire for the set-up unit to drive.
  Signal result;
  std::uint64_t latency = 0;
};

/// Round key 0 comes from the port, which is writer 0, and the first branch is writer 1. Writer 2
/// has any keys that are left.
inline constexpr std::size_t kMostKeyWriters = 3;
inline constexpr int kKeyNumberBits = 4;

/// How a set-up unit shares out the round keys.
struct SetupShape {
  SetupShape(const Design& design, const KeyPath& path);

  /// The moves that each branch makes.
  [[nodiscard]] int moves(int rounds) const {
    return rounds / branches - (saves_last_move && rounds == rounds_for(256) ? 1 : 0);
  }
  [[nodiscard]] std::size_t writer_of(int round, int rounds) const {
    return round == 0 ? 0 : round <= moves(rounds) ? 1 : 2;
  }

  int branches;
  /// A window of 256 bits holds the last round key a move early. That key is stored from there if
  /// the set-up has fewer cycles than round keys, as `first_word` has a word at a time.
  bool saves_last_move;
};

/// Expands a key ahead of the data, in the cycles that `key_setup_cycles` gives. It is made in two
/// steps, as whether it may start depends on whether it is busy.
class KeySetup {
 public:
  /// `size` is the offered key's number among the supported sizes.
  KeySetup(Builder& builder, const Design& design, const KeyPath& path, Signal reset, Signal size);

  /// Low in the cycle of the start, and high until the keys may be used.
  [[nodiscard]] Signal busy() const { return busy_; }
  /// `key` and `size` are read only in the cycle of `start`.
  void run(Signal start, Signal key, const std::optional<BorrowedSboxes>& borrowed);

  /// The number of the round key that a branch's writer has in hand.
  [[nodiscard]] Signal key_number(std::size_t writer) const;

  /// The same writes twice: for each round key, and for each writer.
  std::vector<KeyWrite> round_keys;
  std::vector<KeyWrite> writers;
  /// What the inverse cipher starts from: the schedule's last window and, if it forks, the first
  /// branch's last. `held` keeps them until the next start.
  KeyWrite last_window;
  KeyWrite middle_window;
  KeyWindow held;

 private:
  [[nodiscard]] Cases cases_of(int branch) const;
  void count_moves(Signal start);
  Signal substitute_word(const std::string& name, Signal word,
                         const std::optional<BorrowedSboxes>& borrowed);
  void add_branch(int branch, Signal start, Signal key,
                  const std::optional<BorrowedSboxes>& borrowed);

  Builder& builder_;
  const Design& design_;
  const KeyPath& path_;
  Signal reset_;
  Signal size_;
  SetupShape shape_;
  std::uint64_t move_cycles_;
  std::vector<std::uint64_t> total_cycles_;  ///< For each size.
  Signal moving_;
  Signal busy_;
  Signal move_;
  Signal beat_;
  Signal step_;
  std::optional<Timer> wait_;
};

}  // namespace aessim::circuits
