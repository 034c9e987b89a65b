#include "models/circuits/keys/key_path.h"

namespace aessim::circuits {

KeyPath::KeyPath(const KeyScheduleSpec& spec, const std::vector<int>& key_sizes)
    : rcon_byte_(spec.rcon_byte) {
  for (const int bits : key_sizes) {
    const ExpansionPlan plan = plan_expansion(spec.variant, bits);
    forks_ = plan.serial_round_keys < plan.rounds;
    moves_.push_back(key_moves(plan));
  }
}

const KeyMove& KeyPath::move_in(const Case& job) const {
  return moves_[job.size]
               [static_cast<std::size_t>(job.decrypt ? job.rounds - job.round : job.round - 1)];
}

Signal KeyPath::forward_start(const std::string& name, const Cases& cases,
                              const KeyWindow& window) const {
  if (!forks_) return window.words;
  const InScope region(*window.words.builder, kKeyStart);
  const Signal restart =
      cases.flag(name + "_restarts", [&](const Case& job) { return restarts(job); });
  return named(name + "_start", mux(restart, window.origin, window.words));
}

/// The word before the four that the move to be undone made, and then those four. A window of four
/// words has lost the first, which is the sum of the last two.
KeyPath::Words KeyPath::last_made(const std::string& name, const Cases& cases, Signal words) const {
  const InScope region(*words.builder, moves_.size() > 1 ? kKeyStart : kKeySelect);
  const Words held = words.split(32);
  Words made(5);
  for (std::size_t i = 0; i < made.size(); ++i) {
    const std::string called = name + "_made" + std::to_string(i);
    made[i] = named(called, cases.pick(called, [&](const Case& job) {
      return key_words(job) + i < 5 ? held[2] ^ held[3] : held[key_words(job) + i - 5];
    }));
  }
  return made;
}

Signal KeyPath::word_to_substitute(const std::string& name, const Cases& cases,
                                   const KeyWindow& window) const {
  const InScope region(*window.words.builder, kKeySelect);
  Signal forward;
  Signal inverse;
  if (cases.direction.encrypts()) {
    const Cases on = cases.going(Directions::encrypt);
    const Words start = forward_start(name, on, window).split(32);
    forward = on.pick(name + "_word", [&](const Case& job) {
      const KeyMove& step = move_in(job);
      if (step.word == KeyMove::kNoWord) return Signal{};
      if (step.source < key_words(job)) return start[step.source];
      return start[0] ^ start[1] ^ start[key_words(job) - 1];
    });
  }
  if (cases.direction.decrypts()) {
    const Cases back = cases.going(Directions::decrypt);
    const Words made = last_made(name, back, window.words);
    inverse = back.pick(name + "_back_word", [&](const Case& job) {
      const int word = move_in(job).word;
      return word == KeyMove::kNoWord ? Signal{} : made[static_cast<std::size_t>(word)];
    });
  }
  return named(name + "_word", cases.direction.pick(forward, inverse));
}

/// RotWord and the round constant, in the moves that have them.
Signal KeyPath::transformed(const std::string& name, const Cases& cases, Signal substituted) const {
  if (!substituted.present()) return substituted;
  const InScope region(*substituted.builder, kKeySelect);
  const Signal rcon = cases.table(name + "_rcon", 8, [&](const Case& job) {
    const std::uint8_t value = move_in(job).round_constant;
    return value == 0 ? std::nullopt : std::optional<std::uint64_t>(value);
  });
  Words bytes = netlist::concat({substituted.low(24), substituted.top(8)}).split(8);
  Signal& marked = bytes[static_cast<std::size_t>(rcon_byte_)];
  marked = named(name + "_rcon_added", marked ^ rcon);
  const Signal rotated = concat(bytes);
  return named(name + "_t", cases.pick(name + "_t", [&](const Case& job) {
    const KeyMove& step = move_in(job);
    return step.word == KeyMove::kNoWord ? Signal{}
           : step.round_constant != 0    ? rotated
                                         : substituted;
  }));
}

KeyPath::Words KeyPath::ahead(const std::string& name, const Cases& cases, const KeyWindow& window,
                              Signal substituted) const {
  const Words start = forward_start(name, cases, window).split(32);
  const Signal t = transformed(name, cases, substituted);
  Words made;
  for (int word = 0; word < 4; ++word) {
    const std::string called = name + "_w" + std::to_string(word);
    const Signal mixed = cases.pick(called, [&](const Case& job) {
      return move_in(job).word == word ? t : word == 0 ? start[key_words(job) - 1] : made.back();
    });
    made.push_back(named(called, start[made.size()] ^ mixed));
  }
  const InScope region(*window.words.builder, kKeyOrder);
  Words moved(start.size());
  for (std::size_t i = 0; i < moved.size(); ++i) {
    const std::string called = name + "_moved" + std::to_string(i);
    moved[i] = cases.pick(called, [&](const Case& job) {
      const std::size_t kept = key_words(job) - 4;
      return i < kept ? start[i + 4] : i < kept + 4 ? made[i - kept] : Signal{};
    });
    named(called, moved[i]);
  }
  return moved;
}

KeyPath::Words KeyPath::behind(const std::string& name, const Cases& cases, const KeyWindow& window,
                               Signal substituted) const {
  const Words made = last_made(name, cases, window.words);
  const Signal t = transformed(name + "_back", cases, substituted);
  Words moved;
  for (std::size_t word = 0; word < 4; ++word) {
    const std::string called = name + "_back_w" + std::to_string(word);
    const Signal mixed = cases.pick(called, [&](const Case& job) {
      return move_in(job).word == static_cast<int>(word) ? t : made[word];
    });
    moved.push_back(named(called, made[word + 1] ^ mixed));
  }
  for (const Signal word : window.words.top(window.words.bits - 128).split(32))
    moved.push_back(word);
  if (!forks_) return moved;
  const Signal turns =
      cases.flag(name + "_turns", [](const Case& job) { return job.round == job.rounds / 2; });
  const InScope region(*window.words.builder, kKeyOrder);
  const Words origin = window.origin.split(32);
  for (std::size_t i = 0; i < moved.size(); ++i) {
    moved[i] = named(name + "_back_moved" + std::to_string(i), mux(turns, origin[i], moved[i]));
  }
  return moved;
}

/// In the first branch it is the window's first four words, and in the second its last four.
Signal KeyPath::round_key_in(const std::string& name, const Cases& cases, const Words& words,
                             const std::function<bool(const Case&)>& in_second_branch) const {
  const InScope region(*words.front().builder, kKeyOrder);
  return cases.pick(name, [&](const Case& job) {
    const std::size_t first = forks_ && in_second_branch(job) ? key_words(job) - 4 : 0;
    return netlist::concat({words[first], words[first + 1], words[first + 2], words[first + 3]});
  });
}

MovedWindow KeyPath::move(const std::string& name, const Cases& cases, const KeyWindow& window,
                          Signal substituted) const {
  const InScope region(*window.words.builder, kKeyStep);
  MovedWindow forward;
  MovedWindow inverse;
  if (cases.direction.encrypts()) {
    const Cases on = cases.going(Directions::encrypt);
    const Words words = ahead(name, on, window, substituted);
    forward = {concat(words), round_key_in(name, on, words, [](const Case& job) {
                 return job.round > job.rounds / 2;
               })};
  }
  if (cases.direction.decrypts()) {
    const Cases back = cases.going(Directions::decrypt);
    const Words words = behind(name, back, window, substituted);
    inverse = {concat(words), round_key_in(name + "_back", back, words, [](const Case& job) {
                 return job.round < job.rounds / 2;
               })};
  }
  // The choice of direction joins the logic that comes last.
  const InScope last(*window.words.builder, forks_ || moves_.size() > 1 ? kKeyOrder : kKeyStep);
  const Signal round_key = named(name, cases.direction.pick(forward.round_key, inverse.round_key));
  return {named(name + "_window", cases.direction.pick(forward.words, inverse.words)), round_key};
}

Signal KeyPath::first_round_key(const Cases& cases, Signal words) const {
  return round_key_in("first_key", cases, words.split(32),
                      [](const Case& job) { return job.decrypt; });
}

}  // namespace aessim::circuits
