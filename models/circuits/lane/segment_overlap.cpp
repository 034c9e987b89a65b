#include "models/circuits/lane/segment_logic.h"

// A stage of several cycles whose S-boxes must have registers, and must take the next block while
// this one is still in them. The block moves on to the stage's later segments meanwhile. So the
// logic after the S-boxes gathers the result on its own, and hands it to wherever the block then
// is.
namespace aessim::circuits {

Signal SegmentLogic::lagging(const std::string& name, Signal value) {
  if (!value.present()) return value;
  const InScope control(builder_, kControl);
  for (std::uint64_t age = 1; age <= cuts_; ++age)
    value = builder_.delayed(segment_.name + "_" + name + std::to_string(age), value);
  return value;
}

std::size_t SegmentLogic::end_of_stage() const {
  std::size_t last = number_;
  while (!parts_.plan.segments[last].ends_stage) ++last;
  return last + 1;
}

BlockSignals SegmentLogic::seen_after_sboxes() {
  BlockSignals seen = seen_from(1);
  for (const BlockField& field : {kDecrypt, kSlot, kLap})
    seen.*field.member = lagging(field.name + std::string("_late"), early_.*field.member);
  for (std::size_t later = number_ + 1; later < end_of_stage(); ++later) {
    const Signal stay = parts_.held[later].stay;
    const Signal is_there =
        named(parts_.plan.segments[later].name + "_is_unfinished",
              parts_.flow.full[later] & at_least(stay, cuts_) & ~at_least(stay, last_tick_ + 1));
    for (const BlockField& field : {kWindow, kOrigin}) {
      Signal& value = seen.*field.member;
      parts_.declare(later, field, value.bits);
      const InScope part(builder_, kMerge);
      value = named(segment_.name + "_late_" + field.name,
                    mux(is_there, parts_.held[later].*field.member, value));
    }
  }
  return seen;
}

void SegmentLogic::work_in_overlap(Signal source) {
  const InScope part(builder_, kStateRegisters);
  const Signal gathered = builder_.reg(segment_.name + "_gathered", 128 - width_);
  const Signal fresh = work(isolated(source.top(width_)), gathered);
  BlockSignals& result = parts_.late_result = {};
  result.state =
      named(segment_.name + "_whole", netlist::concat({gathered.top(128 - fresh.bits), fresh}));
  builder_.write(gathered, kHigh, result.state.low(gathered.bits));
  if (segment_.slices > 1) {
    builder_.write(held_.state, named(segment_.name + "_shifts", timer_.during(0, segment_.slices)),
                   netlist::concat({source.low(gathered.bits), source.top(width_)}));
  }
  if (segment_.has(&Step::adds_key)) {
    result.window = late_.window;
    held_.sub_word = {};
  } else if (key_width_ == 32) {
    result.sub_word = late_.sub_word;
  }
  parts_.late_tick = last_tick_;
  for (std::size_t each = number_; each < end_of_stage(); ++each) {
    for (const BlockField& field : {kState, kSubWord})
      parts_.declare(each, field, (result.*field.member).bits);
  }
  take_late_result(kLow);
}

Signal SegmentLogic::is_finished_in(std::size_t segment) const {
  return parts_.flow.full[segment] & equal(parts_.held[segment].stay, parts_.late_tick);
}

void SegmentLogic::take_late_result(Signal if_arriving) {
  const Signal finishes =
      named(segment_.name + "_finishes", mux(timer_.start, if_arriving, is_finished_in(number_)));
  for (const BlockField& field : {kState, kSubWord, kWindow}) {
    const Signal value = parts_.late_result.*field.member;
    if (value.present()) builder_.write(held_.*field.member, finishes, value);
  }
}

}  // namespace aessim::circuits
