#include "models/circuits/keys/key_setup.h"

#include <algorithm>

#include "models/circuits/masking/inversion.h"
#include "models/circuits/round/word_select.h"
#include "models/design/shared_sbox.h"

namespace aessim::circuits {

SetupShape::SetupShape(const Design& design, const KeyPath& path)
    : branches(path.forks() && !design.key_schedule.shared_sbox ? 2 : 1),
      saves_last_move(branches == 1 && design.hardware.supports.key_bits.back() == 256 &&
                      key_setup_cycles(design, 256) < Cycles{rounds_for(256)}) {}

KeySetup::KeySetup(Builder& builder, const Design& design, const KeyPath& path, Signal reset,
                   Signal size)
    : builder_(builder),
      design_(design),
      path_(path),
      reset_(reset),
      size_(size),
      shape_(design, path),
      move_cycles_(setup_step_cycles(design).count()) {
  bool outlasts_moves = false;
  for (const int bits : design.hardware.supports.key_bits) {
    total_cycles_.push_back(key_setup_cycles(design, bits).count());
    const auto moves = static_cast<std::uint64_t>(shape_.moves(rounds_for(bits)));
    outlasts_moves = outlasts_moves || total_cycles_.back() > moves * move_cycles_;
  }
  const InScope control(builder, kControl);
  busy_ = moving_ = builder.reg("setup_moving", 1);
  if (!outlasts_moves) return;
  wait_.emplace(builder, "setup", reset,
                *std::max_element(total_cycles_.begin(), total_cycles_.end()));
  busy_ = wait_->busy;
}

Cases KeySetup::cases_of(int branch) const {
  Cases cases{size_, move_, {}, {}};
  const std::vector<int>& sizes = design_.hardware.supports.key_bits;
  for (std::size_t size = 0; size < sizes.size(); ++size) {
    const int rounds = rounds_for(sizes[size]);
    const int moves = shape_.moves(rounds);
    for (int move = 0; move < moves; ++move) {
      cases.all.push_back(
          {size, static_cast<std::size_t>(move), rounds, branch * moves + move + 1});
    }
  }
  return cases;
}

Signal KeySetup::key_number(std::size_t writer) const {
  if (writer == 2 && shape_.saves_last_move) return constant(kKeyNumberBits, round_keys.size() - 1);
  return cases_of(static_cast<int>(writer) - 1)
      .table("setup_number" + std::to_string(writer), kKeyNumberBits,
             [](const Case& job) { return job.round; });
}

void KeySetup::count_moves(Signal start) {
  const InScope control(builder_, kControl);
  const int most_moves = shape_.moves(rounds_for(design_.hardware.supports.key_bits.back()));
  size_ = named("setup_size", mux(busy_, builder_.delayed("setup_held_size", size_, start), size_));
  move_ = builder_.reg("setup_move", bits_for(static_cast<std::uint64_t>(most_moves - 1)));
  beat_ = builder_.reg("setup_beat", bits_for(move_cycles_ - 1));
  const Signal active = start | moving_;
  step_ = named("setup_step", active & equal(beat_, move_cycles_ - 1));
  builder_.reset(beat_, reset_ | step_);
  builder_.write(beat_, active, plus(beat_, 1));

  const Cases cases = cases_of(0);
  const Signal is_last = cases.flag(
      "setup_last_move", [&](const Case& job) { return job.round == shape_.moves(job.rounds); });
  const Signal ends =
      named("setup_ends", reset_ | (is_last & equal(beat_, move_cycles_ - 1) & moving_));
  builder_.reset(move_, ends);
  builder_.write(move_, step_, plus(move_, 1));
  builder_.reset(moving_, ends);
  builder_.write(moving_, kHigh, active);
  if (!wait_) return;
  wait_->start_on(builder_, start,
                  cases.table("setup_last_tick", wait_->tick.bits,
                              [&](const Case& job) { return total_cycles_[job.size] - 1; }));
}

/// Borrowed S-boxes get the word a slice at a time, so timed that the last comes back in the move's
/// last cycle.
Signal KeySetup::substitute_word(const std::string& name, Signal word,
                                 const std::optional<BorrowedSboxes>& borrowed) {
  if (!borrowed) {
    const SboxGenerator& style = sbox_of(design_.hardware).for_keys();
    for (std::size_t piece = 0; piece < style.pieces.size(); ++piece) {
      word = substitute(builder_, name, style, piece, {}, word);
    }
    return word;
  }
  const int bits = borrowed->word.bits;
  const auto slices = static_cast<std::uint64_t>(32 / bits);
  const Signal slice = counted_from(beat_, move_cycles_ - slices - borrowed->latency, slices);
  builder_.drive(borrowed->word,
                 select_word(builder_, name + "_slice", named(name + "_slice_number", slice),
                             word.split(bits)));
  const Signal earlier = builder_.reg(name + "_earlier", 32 - bits);
  const Signal whole = named(name + "_substituted", netlist::concat({earlier, borrowed->result}));
  builder_.write(earlier, kHigh, whole.low(earlier.bits));
  return whole;
}

void KeySetup::add_branch(int branch, Signal start, Signal key,
                          const std::optional<BorrowedSboxes>& borrowed) {
  const std::string name = branch == 0 ? "setup" : "setup2";
  const Cases cases = cases_of(branch);
  const Signal window = builder_.reg(name + "_window", key.bits);
  const Signal from = named(name + "_from", mux(moving_, window, key));
  // One branch that does the work of two keeps the key, and swaps it for its window halfway.
  const bool swaps = path_.forks() && shape_.branches == 1;
  const KeyWindow at{from, swaps ? builder_.reg("setup_origin", key.bits) : from};

  const Signal word = path_.word_to_substitute(name + "_key", cases, at);
  const MovedWindow moved =
      path_.move(name + "_key", cases, at, substitute_word(name, word, borrowed));
  if (move_cycles_ > 1) builder_.write(window, start, key);
  builder_.write(window, step_, moved.words);
  writers.push_back({step_, moved.round_key});
  middle_window = std::exchange(last_window, {step_, moved.words});
  held = {window, held.words};
  if (swaps) {
    const Signal halfway =
        cases.flag("setup_halfway", [&](const Case& job) { return path_.restarts(job); });
    middle_window = {named("setup_swaps", step_ & halfway), window};
    builder_.write(at.origin, start, key);
    builder_.write(at.origin, middle_window.when, window);
    held.origin = at.origin;
  }

  for (std::size_t round = 1; round < round_keys.size(); ++round) {
    const std::string called = name + "_at_key" + std::to_string(round);
    const auto is_round = [=](const Case& job) { return job.round == static_cast<int>(round); };
    if (std::none_of(cases.all.begin(), cases.all.end(), is_round)) continue;
    const Signal when = step_ & cases.flag(called, is_round);
    KeyWrite& write = round_keys[round];
    write.value = write.value.present() ? mux(when, moved.round_key, write.value) : moved.round_key;
    write.when = named("key" + std::to_string(round) + "_loads", write.when | when);
  }
  if (!shape_.saves_last_move || round_keys.empty()) return;
  round_keys.back() = {round_keys[round_keys.size() - 2].when, moved.words.low(128)};
  writers.push_back(round_keys.back());
}

void KeySetup::run(Signal start, Signal key, const std::optional<BorrowedSboxes>& borrowed) {
  builder_.section("key set-up", "Key set-up: one round key after another, ahead of the data.");
  count_moves(start);
  if (design_.key_schedule.timing == KeyTiming::precomputed) {
    round_keys.resize(static_cast<std::size_t>(rounds_for(key.bits)) + 1);
    writers.push_back(round_keys.front() = {start, key.top(128)});
  }
  const InScope part(builder_, kKeySchedule);
  for (int branch = 0; branch < shape_.branches; ++branch) add_branch(branch, start, key, borrowed);
}

}  // namespace aessim::circuits
