#include <fmt/format.h>

#include "models/circuits/lane/segment_logic.h"
#include "models/circuits/round/linear.h"
#include "models/circuits/round/word_select.h"

namespace aessim::circuits {

bool SegmentLogic::reads_ahead(const Step& step) const {
  const bool closes_segment =
      &step == &segment_.steps.back() && last_tick_ == 0 && !segment_.shares_sboxes;
  return step.is_registered() && !step.cut && !closes_segment;
}

/// A register inside the S-boxes, which needs no enable.
Signal SegmentLogic::cut(const Step& step, Signal value, bool has_own_register) {
  if (!step.cut || has_own_register || !value.present()) return value;
  return builder_.delayed(builder_.cell(value).name + "_q", value);
}

/// The S-boxes are addressed with what the register before them is about to take.
Signal SegmentLogic::look_up_ahead(const Step& step) {
  const bool shifts = segment_.steps.front().kind == Step::Kind::shift_rows;
  const bool follows_register =
      &step == &segment_.steps[shifts ? 1 : 0] && builder_.is_register(arriving_.state) &&
      (segment_.slices == 1 || (!shifts && arriving_.state == held_.state));
  if (!follows_register || segment_.shares_sboxes) {
    throw Obstacle(fmt::format(
        "sbox: {} takes a cycle, so it needs a register just before or after it, and "
        "here it has logic on both sides. Use sbox: lut, give sub_bytes a 128-bit stage "
        "of its own, or give its stage a spare cycle of extra_latency",
        step.sbox->name));
  }
  const auto [next, loads] = builder_.next_of(arriving_.state);
  DirectionSelect direction = parts_.direction_of(arriving_);
  if (!direction.decrypt.is_constant()) {
    const auto [coming, changes] = builder_.next_of(direction.decrypt);
    direction.decrypt =
        named(segment_.name + "_next_decrypt", mux(changes, coming, direction.decrypt));
  }
  const Signal result = substitute(builder_, name_for(step), *step.sbox, step.piece, direction,
                                   next.top(width_), loads);
  const InScope part(builder_, kMultiplexers);
  return shifts ? shift_rows(parts_.direction_of(arriving_), result) : result;
}

/// The key schedule's word, `key_width_` bits a cycle from `first_tick` on.
Signal SegmentLogic::key_slice(const Step& step, const BlockSignals& block,
                               std::uint64_t first_tick) {
  const InScope part(builder_, kKeySchedule);
  const std::string name = name_for(step, "_key");
  const Signal word =
      parts_.key_path.word_to_substitute(name, cases_of(step, block), {block.window, block.origin});
  if (!word.present() || key_width_ == 32) return word;
  const Signal number = key_timer_.since(first_tick, static_cast<std::uint64_t>(32 / key_width_));
  return select_word(builder_, name + "_slice", named(name + "_slice_number", number),
                     word.split(key_width_));
}

/// Gathers the substituted slices, which come from `first_tick` on. The last can be used at once.
void SegmentLogic::collect_key_word(Signal slice, std::uint64_t first_tick) {
  if (!slice.present()) return;
  const InScope part(builder_, kKeySchedule);
  const std::uint64_t last_tick = first_tick + static_cast<std::uint64_t>(32 / key_width_) - 1;
  const Signal word = builder_.reg(segment_.name + "_sub_word", 32);
  const Signal filled = netlist::concat({word.low(32 - key_width_), slice});
  builder_.write(word, key_timer_.during(first_tick, last_tick + 1), filled);
  const bool just_in_time =
      turns_ != nullptr ? turns_->key_due == Cycles{last_tick} : segment_.has(&Step::adds_key);
  const Signal fills = key_timer_.within(last_tick, last_tick + 1);
  held_.sub_word = late_.sub_word =
      just_in_time ? named(segment_.name + "_whole_word",
                           mux(named(segment_.name + "_word_fills", fills), filled, word))
                   : word;
}

/// Below 32 bits the key schedule has as few S-boxes as the state, and fills its word just in time
/// for the first column.
void SegmentLogic::look_up_key_word(const Step& step) {
  key_timer_ = timer_;
  Signal word = step.piece == 0 ? key_slice(step, early_, 0) : late_.sub_word;
  const InScope part(builder_, kKeySchedule);
  const SboxGenerator& style = step.sbox->for_keys();
  const bool registered = style.pieces[step.piece].registered;
  word = substitute(builder_, name_for(step, "_key"), style, step.piece, {}, word,
                    step.cut ? kHigh : timer_.start);
  late_.sub_word = cut(step, word, registered);
  const bool is_last = &step == &segment_.steps.back() || !(&step)[1].substitutes();
  if (!is_last || (key_width_ == 32 && (segment_.has(&Step::adds_key) || segment_.overlaps)))
    return;
  if (registered) return void(held_.sub_word = word);
  last_tick_ == 0 ? keep(kSubWord, late_.sub_word) : collect_key_word(late_.sub_word, cuts_);
}

/// The top `key_width_` bits' worth of S-boxes serve the data, the key's turn and the set-up unit.
Signal SegmentLogic::look_up_shared(const Step& step, Signal slice) {
  const std::uint64_t turn = turns_ == nullptr || turns_->key_first ? 0 : segment_.slices;
  const auto turn_cycles = static_cast<std::uint64_t>(32 / key_width_);
  if (step.piece == 0) {
    const InScope part(builder_, kMultiplexers);
    shared_slice_ = slice.top(key_width_);
    slice = slice.low(slice.bits - key_width_);
    if (turns_ != nullptr) {
      key_timer_ = timer_;
      if (const std::uint64_t end = turn + turn_cycles + cuts_; end > timer_.cycles) {
        key_timer_ = Timer(builder_, segment_.name + "_turn", parts_.reset, end);
        key_timer_.start_on(builder_, timer_.start);
      }
      const Signal word = key_slice(step, seen_from(turn), turn);
      const Signal is_turn =
          named(segment_.name + "_key_turn", key_timer_.within(turn, turn + turn_cycles));
      if (word.present()) shared_slice_ = mux(is_turn, word, shared_slice_);
    }
    if (segment_.lends_sboxes) {
      lend_ = builder_.control_input("lend");
      shared_slice_ = mux(lend_, builder_.input("lent_word", key_width_), shared_slice_);
    }
    named(segment_.name + "_shared", shared_slice_);
  }

  const DirectionSelect direction = parts_.direction_of(seen_from(first_tick_ + cuts_passed_));
  DirectionSelect shared = direction;
  if (direction.decrypts()) {
    const std::uint64_t from = turn + cuts_passed_;
    const Signal for_key =
        turns_ == nullptr ? lend_ : lend_ | key_timer_.within(from, from + turn_cycles);
    shared = {Directions::both,
              named(segment_.name + "_shared_decrypt", direction.decrypt & ~for_key)};
  }
  const auto pass = [&](const char* what, const DirectionSelect& way, Signal x) {
    return cut(step, substitute(builder_, name_for(step, what), *step.sbox, step.piece, way, x),
               step.is_registered());
  };
  shared_slice_ = pass("_shared", shared, shared_slice_);
  slice = pass("", direction, slice);
  if (!step.ends_sbox()) return slice;

  const auto to_bytes = step.sbox->bytes_in_results;
  const Signal bytes =
      to_bytes != nullptr ? to_bytes(shared_slice_, key_width_ / 8) : shared_slice_;
  if (turns_ != nullptr) collect_key_word(bytes, turn + cuts_);
  if (segment_.lends_sboxes) {
    builder_.output("lent_result", bytes);
    parts_.lane.lent_bits = key_width_;
    parts_.lane.lent_latency = cuts_;
  }
  return netlist::concat({shared_slice_, slice});
}

Signal SegmentLogic::look_up(const Step& step, Signal slice) {
  const InScope part(builder_, kSubBytes);
  const bool is_shared = segment_.shares_sboxes && step.round_offset == 0 &&
                         (turns_ != nullptr || segment_.lends_sboxes);
  if (reads_ahead(step)) {
    slice = look_up_ahead(step);
  } else if (is_shared) {
    slice = look_up_shared(step, slice);
  } else {
    const DirectionSelect direction = parts_.direction_of(cuts_passed_ > 0 ? late_ : early_);
    slice = substitute(builder_, name_for(step), *step.sbox, step.piece, direction, slice,
                       step.cut ? kHigh : timer_.start);
    slice = cut(step, slice, step.is_registered());
  }
  if (parts_.plan.on_the_fly && !is_shared) look_up_key_word(step);
  if (step.cut) ++cuts_passed_;
  return slice;
}

}  // namespace aessim::circuits
