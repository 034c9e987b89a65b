#pragma once

#include "models/circuits/keys/key_moves.h"
#include "models/circuits/round/cases.h"

namespace aessim::circuits {

/// The last Nk words of the expanded key. A key that is shorter than the longest fills the top
/// bits.
struct KeyWindow {
  Signal words;
  Signal origin;  ///< Where the other branch starts, if the schedule forks.
};

struct MovedWindow {
  Signal words;
  Signal round_key;
};

/// The logic that moves a window on by one round key, forwards or backwards. It comes in two
/// halves. The S-boxes between them are the caller's, who may cut them, share them or have fewer
/// than four.
class KeyPath {
 public:
  KeyPath(const KeyScheduleSpec& spec, const std::vector<int>& key_sizes);

  [[nodiscard]] bool forks() const { return forks_; }
  /// The word that must pass the S-boxes. Absent if none of the cases has one.
  [[nodiscard]] Signal word_to_substitute(const std::string& name, const Cases& cases,
                                          const KeyWindow& window) const;
  [[nodiscard]] MovedWindow move(const std::string& name, const Cases& cases,
                                 const KeyWindow& window, Signal substituted) const;
  /// The key that whitens a block, in the window that the block starts with.
  [[nodiscard]] Signal first_round_key(const Cases& cases, Signal words) const;
  /// Whether a forward move begins the second branch.
  [[nodiscard]] bool restarts(const Case& job) const {
    return forks_ && job.round == job.rounds / 2 + 1;
  }

 private:
  using Words = std::vector<Signal>;

  [[nodiscard]] std::size_t key_words(const Case& job) const {
    return static_cast<std::size_t>(job.rounds) - 6;
  }
  /// The inverse cipher's round r undoes move Nr + 1 - r.
  [[nodiscard]] const KeyMove& move_in(const Case& job) const;
  [[nodiscard]] Signal forward_start(const std::string& name, const Cases& cases,
                                     const KeyWindow& window) const;
  [[nodiscard]] Signal transformed(const std::string& name, const Cases& cases,
                                   Signal substituted) const;
  [[nodiscard]] Words last_made(const std::string& name, const Cases& cases, Signal words) const;
  [[nodiscard]] Words ahead(const std::string& name, const Cases& cases, const KeyWindow& window,
                            Signal substituted) const;
  [[nodiscard]] Words behind(const std::string& name, const Cases& cases, const KeyWindow& window,
                             Signal substituted) const;
  [[nodiscard]] Signal round_key_in(const std::string& name, const Cases& cases, const Words& words,
                                    const std::function<bool(const Case&)>& in_second_branch) const;

  /// For each key size.
  std::vector<std::vector<KeyMove>> moves_;
  bool forks_ = false;
  int rcon_byte_ = 0;
};

}  // namespace aessim::circuits
