#include <algorithm>

#include "models/circuits/lane/segment_logic.h"

namespace aessim::circuits {

/// A segment's logic follows its source, whether or not a block is there for it. That source stands
/// still between blocks, unless it is the lane's port, or a register that other segments write too.
bool SegmentLogic::sees_passing_data() const {
  const LanePlan& plan = parts_.plan;
  const auto is_logic = [](const Step& step) { return step.kind != Step::Kind::shift_rows; };
  if (std::none_of(segment_.steps.begin(), segment_.steps.end(), is_logic)) return false;
  const std::vector<std::size_t>& links = plan.links_into[number_];
  if (std::any_of(links.begin(), links.end(),
                  [&](std::size_t link) { return plan.links[link].from == kPort; })) {
    return true;
  }
  std::uint64_t other_writes = 0;
  for (const Segment& other : plan.segments) {
    if (&other != &segment_ && other.alone && other.in_loop && other.ends_stage)
      other_writes += other.slices;
  }
  // Going to 0 and back is two changes, so stopping a single one would gain nothing.
  return segment_.alone && segment_.in_loop && other_writes > 1;
}

Signal SegmentLogic::isolated(Signal slice) {
  if (!parts_.isolates || !sees_passing_data()) return slice;
  Signal works = timer_.busy;
  for (const std::size_t link : parts_.plan.links_into[number_])
    works = works | parts_.flow.offers[link];
  const InScope part(builder_, {kMultiplexers.part, "isolation"});
  return named(segment_.name + "_isolated",
               mux(named(segment_.name + "_works", works), slice, constant(slice.bits, 0)));
}

}  // namespace aessim::circuits
