#include "models/circuits/lane/segment_logic.h"

#include <fmt/format.h>

#include <algorithm>

#include "models/circuits/round/linear.h"
#include "models/circuits/round/word_select.h"

namespace aessim::circuits {

using Kind = Step::Kind;

SegmentLogic::SegmentLogic(LaneParts& parts, std::size_t number)
    : parts_(parts),
      builder_(parts.builder),
      number_(number),
      segment_(parts.plan.segments[number]),
      held_(parts.held[number]),
      timer_(parts.flow.timers[number]),
      turns_(segment_.shares_sboxes && parts.plan.turns && parts.plan.turns->every_round
                 ? &*parts.plan.turns
                 : nullptr),
      width_(128 / static_cast<int>(segment_.slices)),
      key_width_(std::min(width_, 32)),
      cuts_(segment_.inner_cuts()),
      first_tick_(turns_ != nullptr && turns_->key_first ? turns_->word_cycles.count() : 0),
      last_tick_(first_tick_ + cuts_ + segment_.slices - 1) {}

std::string SegmentLogic::name_for(const Step& step, const char* what) const {
  if (segment_.steps.back().round_offset == 0) return segment_.name + what;
  return fmt::format("{}_r{}{}", segment_.name, step.round_offset + 1, what);
}

/// A pass that has overshot the last round is no case, as its result is not used.
Cases SegmentLogic::cases_of(const Step& step, const BlockSignals& block) const {
  Cases cases{block.size, block.lap, parts_.direction_of(block), {}};
  for (Case pass : segment_.passes) {
    pass.round += step.round_offset;
    if (pass.round <= pass.rounds) cases.all.push_back(pass);
  }
  return cases;
}

/// MixColumns, except in the last round.
Signal SegmentLogic::mixed(const Step& step, const DirectionSelect& direction, const char* what,
                           Signal columns) {
  const Signal last = cases_of(step, late_).flag(name_for(step, "_last"), &Case::is_last_round);
  if (last == kHigh) return columns;
  Signal plain = columns;
  if (step.kind == Kind::mix && step.sbox->mix_results != nullptr) {
    if (last != kLow)
      plain = named(name_for(step, "_unmixed"), step.sbox->bytes_in_results(columns, width_ / 8));
    columns = named(name_for(step, what), step.sbox->mix_results(columns, width_ / 8));
  } else {
    columns = mix_columns(builder_, name_for(step, what), direction, columns,
                          step.sbox->has_fewest_gates);
  }
  const InScope part(builder_, kBypass);
  return last == kLow ? columns
                      : named(name_for(step, what) + "_unless_last", mux(last, plain, columns));
}

/// MixColumns or AddRoundKey, on the whole columns that the slice completes.
Signal SegmentLogic::combine(const Step& step, Signal columns, Signal slice_number) {
  const DirectionSelect direction = parts_.direction_of(late_);
  const auto mix = [&](Signal value) {
    const InScope part(builder_, kMixColumns);
    return mixed(step, direction, "_mixed", value);
  };
  if (step.kind == Kind::mix) return mix(columns);

  const std::string name = name_for(step, "_key");
  Signal key;
  if (parts_.plan.on_the_fly) {
    const InScope part(builder_, kKeySchedule);
    const MovedWindow moved = parts_.key_path.move(name, cases_of(step, late_),
                                                   {late_.window, late_.origin}, late_.sub_word);
    early_.window = late_.window = moved.words;
    late_.sub_word = {};
    key = moved.round_key;
  } else {
    key = parts_.stored_keys.read(name, cases_of(step, late_), late_.slot);
  }
  const auto groups = static_cast<std::uint64_t>(128 / columns.bits);
  key = select_word(builder_, name + "_columns", slice_number.top(bits_for(groups - 1)),
                    key.split(columns.bits));
  key = parts_.shared_key(name, key);

  if (step.kind == Kind::add_key && direction.decrypts()) {
    const InScope part(builder_, {kKeySchedule.part, kAddRoundKey.region});
    key = direction.pick(
        key, mixed(step, DirectionSelect::only(Directions::decrypt), "_key_mixed", key));
  }
  const InScope part(builder_, kAddRoundKey);
  if (step.kind == Kind::add_key) return named(name_for(step, "_keyed"), columns ^ key);
  const Signal zero = constant(key.bits, 0);
  const Signal before = named(name_for(step, "_keyed_first"), columns ^ direction.pick(zero, key));
  return named(name_for(step, "_keyed"), mix(before) ^ direction.pick(key, zero));
}

/// Takes the top slice of `source` through the steps, and returns what comes in at the bottom.
Signal SegmentLogic::work(Signal slice, Signal source) {
  const std::uint64_t first_out = first_tick_ + cuts_;
  Signal slice_number;
  Signal gathered;
  std::vector<std::pair<Signal, Signal>> early_ends;
  for (const Step& step : segment_.steps) {
    if (step.kind == Kind::shift_rows) {
      if (&step == &segment_.steps.front()) continue;
      slice = named(name_for(step, "_shifted"), shift_rows(parts_.direction_of(early_), slice));
    } else if (step.substitutes()) {
      slice = look_up(step, slice);
    } else {
      if (segment_.slices > 1 && !slice_number.present()) {
        slice_number = named(segment_.name + "_slice",
                             segment_.overlaps ? lagging("slice", timer_.since(0, segment_.slices))
                                               : timer_.since(first_out, segment_.slices));
        if (width_ < 32) {
          slice = gathered =
              named(segment_.name + "_column", netlist::concat({source.low(32 - width_), slice}));
        }
      }
      slice = combine(step, slice, slice_number);
      if (!step.adds_key() || &step == &segment_.steps.back()) continue;
      early_ends.emplace_back(
          cases_of(step, late_).flag(name_for(step, "_last"), &Case::is_last_round), slice);
    }
  }
  const InScope part(builder_, kBypass);
  for (auto end = early_ends.rbegin(); end != early_ends.rend(); ++end) {
    slice = mux(end->first, end->second, slice);
    if (end + 1 == early_ends.rend()) named(segment_.name + "_result", slice);
  }
  if (!gathered.present()) return slice;
  const Signal place = slice_number.low(slice_number.bits - 2);
  Signal whole = equal(place, netlist::low_mask(place.bits));
  if (cuts_ > 0 && !segment_.overlaps) whole = whole & timer_.within(first_out, timer_.cycles);
  return named(segment_.name + "_fresh",
               mux(named(segment_.name + "_whole_column", whole), slice, gathered));
}

void SegmentLogic::add() {
  const std::vector<Step>& steps = segment_.steps;
  builder_.section(
      segment_.name,
      fmt::format("{}: {} cycle{}{}.", segment_.name, segment_.hold, segment_.hold == 1 ? "" : "s",
                  width_ == 128 ? "" : fmt::format(", {} bits at a time", width_)));
  receive();
  const bool takes_a_while = last_tick_ > 0;
  const bool moves_window = parts_.plan.on_the_fly && segment_.has(&Step::adds_key);
  if (takes_a_while) parts_.declare(number_, kState, 128);
  if (takes_a_while && moves_window) parts_.declare(number_, kWindow, arriving_.window.bits);
  for (const BlockField& field : {kOrigin, kDecrypt, kSlot}) keep(field, arriving_.*field.member);
  if (takes_a_while || !moves_window) keep(kWindow, arriving_.window);
  if (takes_a_while || !segment_.ends_lap) keep(kLap, arriving_.lap);
  count_cycles(kAge);
  count_cycles(kStay);
  // A lone block's key word stays where it is until the next round's replaces it.
  if (!segment_.has(&Step::substitutes)) {
    segment_.alone ? void(held_.sub_word = arriving_.sub_word) : keep(kSubWord, arriving_.sub_word);
  }
  early_ = seen_from(first_tick_);
  late_ = segment_.overlaps && !steps.empty()
              ? seen_after_sboxes()
              : seen_from(first_tick_ + cuts_ + static_cast<std::uint64_t>(32 / key_width_ - 1));

  Signal source = arriving_.state;
  if (!steps.empty() && steps.front().kind == Kind::shift_rows) {
    source = named(name_for(steps.front(), "_shifted"),
                   shift_rows(parts_.direction_of(arriving_), source));
  }
  if (first_tick_ > 0) {
    keep(kState, std::exchange(source, held_.state));
  } else if (segment_.slices > 1) {
    source = named(segment_.name + "_source", mux(timer_.busy, held_.state, source));
  }
  if (segment_.overlaps && !steps.empty()) return work_in_overlap(source);
  const Signal fresh = work(isolated(segment_.slices > 1 ? source.top(width_) : source), source);

  const Signal ends = named(segment_.name + "_ends", timer_.during(last_tick_, last_tick_ + 1));
  const auto shifted = [&](Signal state) {
    return netlist::concat({state.top(128 - fresh.bits, width_ == 128 ? 0 : width_), fresh});
  };
  const bool in_sboxes = !takes_a_while && !steps.empty() && steps.back().is_registered() &&
                         !reads_ahead(steps.back());
  if (takes_a_while) {
    const Signal next = shifted(source);
    builder_.write(held_.state,
                   named(segment_.name + "_shifts", timer_.during(first_tick_, last_tick_ + 1)),
                   next);
    if (moves_window) builder_.write(held_.window, ends, late_.window);
  } else {
    in_sboxes ? void(held_.state = fresh) : keep(kState, fresh);
    if (moves_window) keep(kWindow, late_.window);
  }
  if (parts_.foresees_result) {
    if (segment_.hold > last_tick_ + 1) {
      const Signal is_due = timer_.during(segment_.hold - 1, segment_.hold);
      foresee_result({is_due, held_.state}, held_.lap, segment_.ends_lap ? 1 : 0);
    } else if (takes_a_while) {
      foresee_result({ends, shifted(held_.state)}, held_.lap, 0);
    } else if (!in_sboxes) {
      foresee_result({ends, fresh}, arriving_.lap, 0);
    }
  }
  if (segment_.ends_lap)
    builder_.write(held_.lap, ends, plus(takes_a_while ? held_.lap : arriving_.lap, 1));
  if (moves_window) held_.sub_word = {};
  if (segment_.overlaps) take_late_result(is_finished_in(number_ - 1));
}

void SegmentLogic::foresee_result(const KeyWrite& write, Signal lap, std::size_t counted) {
  const LanePlan& plan = parts_.plan;
  const Link& exit = plan.links[plan.exits.front()];
  if (exit.from != number_ || segment_.overlaps || segment_.least_stay > 0 ||
      !segment_.least_age.empty())
    return;
  Cases passes{held_.size, lap, {}, segment_.passes};
  for (Case& pass : passes.all) pass.lap += counted;
  const Signal is_last = passes.flag(segment_.name + "_finishes", [&](const Case& job) {
    return std::any_of(exit.passes.begin(), exit.passes.end(), [&](const Case& pass) {
      return pass.size == job.size && pass.lap + counted == job.lap;
    });
  });
  // A block that is offered moves in when a result leaves, unless it must first be admitted. Its
  // offer is known sooner than its move.
  const bool has_one_pass = std::any_of(exit.passes.begin(), exit.passes.end(),
                                        [](const Case& pass) { return pass.lap == 0; });
  std::vector<Signal> coming;
  for (const std::size_t into : plan.links_into[number_]) {
    const Link& link = plan.links[into];
    const bool needs_admission = link.from == kPort || link.takes_context;
    if (segment_.hold > 1 || (needs_admission && has_one_pass)) {
      coming.push_back(write.when);
    } else if (!needs_admission) {
      coming.push_back(parts_.flow.offers[into]);
    }
  }
  parts_.result_ahead = write;
  parts_.result_is_next = any_of(coming) & is_last;
}

void add_segment(LaneParts& parts, std::size_t segment) { SegmentLogic(parts, segment).add(); }

}  // namespace aessim::circuits
