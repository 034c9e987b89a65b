#include "models/timing/hardware/fast_lanes.h"

#include <algorithm>

namespace aessim {
namespace {

constexpr std::size_t kTimingCacheBytes = std::size_t{32} << 20;

std::size_t ring_size(const CoreLayout& layout) {
  std::size_t size = 1;
  while (size < layout.places()) size *= 2;
  return size;
}

}  // namespace

FastLanes::Lane::Lane(const CoreLayout& layout, CachedTiming::Lane& timing)
    : timing_(timing), inside_(ring_size(layout)), index_mask_(inside_.size() - 1) {}

bool FastLanes::Lane::holds_only(const Batch& batch) const {
  for (std::size_t i = left_; i != entered_; ++i) {
    if (inside_[i & index_mask_].batch != &batch) return false;
  }
  return true;
}

void FastLanes::Lane::keep_rhythm(Batch& batch, std::size_t number, std::size_t turns,
                                  std::size_t stride) {
  const std::size_t each_turn = indices_.size();
  const std::size_t inside = entered_ - left_;
  const std::size_t leaving = turns * each_turn;
  const Cycles period = rhythm_.period;
  // Blocks leave in order: first those inside, and then the new ones.
  const auto completion = [&](std::size_t place) {
    return rhythm_.completions[place % each_turn] + period * (place / each_turn);
  };
  for (std::size_t place = 0; place < std::min(inside, leaving); ++place) {
    batch.times[inside_[(left_ + place) & index_mask_].index].completed = completion(place);
  }
  for (std::size_t e = 0; e < each_turn; ++e) {
    Cycles entered = rhythm_.entries[e];
    Cycles completed = completion(inside + e);
    BlockTimes* const first = &batch.times[indices_[e]];
    for (std::size_t turn = 0; turn < turns; ++turn, entered += period, completed += period) {
      first[turn * stride] = {entered, completed, number};
    }
  }
  for (std::size_t entry = leaving - std::min(inside, leaving); entry < leaving; ++entry) {
    const std::size_t index = indices_[entry % each_turn] + entry / each_turn * stride;
    inside_[(entered_ + entry) & index_mask_] = {&batch, index};
    batch.times[index].completed = kNever;
  }
  entered_ += leaving;
  left_ += leaving;
  timing_.repeat(rhythm_, turns);
}

FastLanes::FastLanes(const CoreLayout& layout, std::size_t count, Carrier carrier)
    : timing_(layout, count, kTimingCacheBytes), carrier_(std::move(carrier)) {
  lanes.reserve(count);
  while (lanes.size() < count) lanes.emplace_back(layout, timing_.lane(lanes.size()));
}

std::size_t FastLanes::group_blocks() const {
  return std::clamp<std::size_t>(512 * lanes.size(), 1024, 8192);
}

Cycles FastLanes::run_ahead(Batch& batch, Cycles now) {
  constexpr std::size_t kBlocksBetweenTries = 16;
  batch.steady_after = batch.issued + kBlocksBetweenTries * lanes.size();
  if (batch.steady_after >= batch.group.count) return now;
  turn_.clear();
  for (Lane& lane : lanes) {
    if (!lane.holds_only(batch) || !lane.timing_.find_rhythm(now, lane.rhythm_) ||
        lane.rhythm_.period != lanes.front().rhythm_.period) {
      return now;
    }
    lane.indices_.clear();
    for (const Cycles entry : lane.rhythm_.entries) turn_.emplace_back(entry, &lane);
  }
  std::sort(turn_.begin(), turn_.end());
  for (std::size_t i = 0; i < turn_.size(); ++i)
    turn_[i].second->indices_.push_back(batch.issued + i);

  const std::size_t turns = (batch.group.count - 1 - batch.issued) / turn_.size();
  if (turns == 0) return now;
  for (std::size_t number = 0; number < lanes.size(); ++number) {
    lanes[number].keep_rhythm(batch, number, turns, turn_.size());
  }
  batch.issued += turns * turn_.size();
  batch.completed += turns * turn_.size();
  return now + lanes.front().rhythm_.period * turns;
}

void FastLanes::transform(Batch& batch) {
  BlockGroup& group = batch.group;
  const BlockTimes* times = batch.times.data();
  Block* blocks = group.blocks.data();
  const std::size_t count = group.count;
  if (lanes.size() == 1 || count == 1) {
    return carrier_(times[0].lane, group.burst(blocks, count));
  }

  // A counting sort by lane, there and back again.
  std::vector<std::size_t>& starts = lane_starts_;
  starts.assign(lanes.size() + 1, 0);
  for (std::size_t i = 0; i < count; ++i) ++starts[times[i].lane];
  for (std::size_t lane = 1; lane < starts.size(); ++lane) starts[lane] += starts[lane - 1];
  if (by_lane_.size() < count) by_lane_.resize(count);
  Block* sorted = by_lane_.data();
  std::size_t* cursors = starts.data();
  for (std::size_t i = count; i-- > 0;) sorted[--cursors[times[i].lane]] = blocks[i];
  for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
    const std::size_t taken = starts[lane + 1] - starts[lane];
    if (taken != 0) carrier_(lane, group.burst(sorted + starts[lane], taken));
  }
  for (std::size_t i = 0; i < count; ++i) blocks[i] = sorted[cursors[times[i].lane]++];
}

}  // namespace aessim
