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

/// Gives every `stride`-th block its times, each a period after those before.
void stamp(BlockTimes* times, std::size_t count, std::size_t stride, BlockTimes first,
           Cycles period) {
  using Both = std::uint64_t __attribute__((vector_size(sizeof(BlockTimes))));
  // Two sums at once, as each waits for the one before it.
  Both even{first.entered.count(), first.completed.count()};
  Both odd = even + period.count();
  const std::uint64_t step = 2 * period.count();
  for (; count >= 2; count -= 2, times += 2 * stride, even += step, odd += step) {
    std::memcpy(static_cast<void*>(times), &even, sizeof even);
    std::memcpy(static_cast<void*>(times + stride), &odd, sizeof odd);
  }
  if (count != 0) std::memcpy(static_cast<void*>(times), &even, sizeof even);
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

std::size_t FastLanes::Lane::keep_lockstep(Batch& batch, std::size_t most, Cycles now,
                                           Cycles period) {
  BlockRef* const ring = inside_.data();
  const std::size_t mask = index_mask_;
  const std::size_t inside = entered_ - left_;
  Batch& oldest = inside == 0 ? batch : *ring[left_ & mask].batch;
  const std::size_t oldest_inside = oldest.issued - oldest.completed;
  // A message can break into another's batch, which leaves that in pieces.
  const BlockRef& last = ring[(left_ + oldest_inside - 1) & mask];
  const bool in_one_piece =
      inside == 0 || (last.batch == &oldest && last.index == oldest.issued - 1);
  if (oldest.group.chained || !in_one_piece) return 0;
  std::size_t turns = std::min(most, oldest.group.count - 1 - oldest.completed);
  if (&oldest != &batch || oldest_inside != inside) turns = std::min(turns, oldest_inside);

  // Those that are still inside afterwards will have their completions stamped again.
  const std::size_t issued = batch.issued;
  if (batch.keeps_times) {
    stamp(batch.times.data() + issued, turns, 1, {now, now + period * (inside + 1)}, period);
  }
  const std::size_t replaced = std::min(turns, inside);
  BlockTimes* const leaving = oldest.times.data() + oldest.completed;
  const std::size_t first_place = entered_ + turns - replaced;
  const std::size_t first_staying = issued + turns - replaced;
  for (std::size_t i = 0; i < replaced; ++i) {
    leaving[i].completed = now += period;
    ring[(first_place + i) & mask] = {&batch, first_staying + i};
  }
  entered_ += turns;
  left_ += turns;
  batch.issued += turns;
  oldest.completed += turns;
  timing_.keep_lockstep(turns);
  return turns;
}

Cycles FastLanes::Lane::pass_one_by_one(std::size_t blocks, Cycles now) {
  if (entered_ != left_ || !can_accept() || !timing_.find_rhythm(now, false, rhythm_) ||
      rhythm_.entries.size() != 1 || rhythm_.starved != Cycles{0}) {
    return Cycles{0};
  }
  timing_.repeat(rhythm_, blocks);
  return rhythm_.period * blocks;
}

void FastLanes::Lane::stamp_rhythm(Batch& batch, std::size_t turns, std::size_t stride) const {
  const std::size_t each_turn = indices_.size();
  const std::size_t inside = entered_ - left_;
  const Cycles period = rhythm_.period;
  // Blocks leave in order: first those inside, and then the new ones.
  const auto completion = [&](std::size_t place) {
    return rhythm_.completions[place % each_turn] + period * (place / each_turn);
  };
  for (std::size_t place = 0; place < std::min(inside, turns * each_turn); ++place) {
    batch.times[inside_[(left_ + place) & index_mask_].index].completed = completion(place);
  }
  for (std::size_t e = 0; e < each_turn; ++e) {
    stamp(&batch.times[indices_[e]], turns, stride, {rhythm_.entries[e], completion(inside + e)},
          period);
  }
}

void FastLanes::Lane::keep_rhythm(Batch& batch, std::size_t turns, std::size_t stride) {
  if (batch.keeps_times) stamp_rhythm(batch, turns, stride);
  const std::size_t each_turn = indices_.size();
  const std::size_t leaving = turns * each_turn;
  const std::size_t staying = std::min(entered_ - left_, leaving);
  entered_ += leaving;
  left_ += leaving;
  // Those that stay inside are the last to have entered.
  for (std::size_t back = 1, turn = turns, e = 0; back <= staying; ++back) {
    if (e == 0) {
      e = each_turn;
      --turn;
    }
    const std::size_t index = indices_[--e] + turn * stride;
    inside_[(entered_ - back) & index_mask_] = {&batch, index};
    batch.times[index].completed = kNever;
  }
  timing_.repeat(rhythm_, turns);
}

FastLanes::FastLanes(const CoreLayout& layout, std::size_t count)
    : timing_(layout, count, kTimingCacheBytes), capacity_(layout.places() * count) {
  lanes.reserve(count);
  while (lanes.size() < count) lanes.emplace_back(layout, timing_.lane(lanes.size()));
}

std::size_t FastLanes::group_blocks(const CipherSpec& cipher) const {
  // The two passes take turns at the lanes, a block at a time.
  if (cipher.traits().two_passes) return 1;
  // Every place in the lanes can hold a link of another message, each with a group in memory.
  constexpr std::size_t kBlocksOfAllChains = 1 << 15;
  if (cipher.chained()) return std::clamp<std::size_t>(kBlocksOfAllChains / capacity_, 1, 1024);
  return std::clamp<std::size_t>(512 * lanes.size(), 1024, 8192);
}

Cycles FastLanes::run_ahead(Batch& batch, Cycles now) {
  constexpr std::size_t kBlocksBetweenTries = 16;
  batch.steady_after = batch.issued + kBlocksBetweenTries * lanes.size();
  if (batch.steady_after >= batch.group.count) return now;
  turn_.clear();
  for (Lane& lane : lanes) {
    if (!lane.holds_only(batch) || !lane.timing_.find_rhythm(now, false, lane.rhythm_) ||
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
  for (Lane& lane : lanes) lane.keep_rhythm(batch, turns, turn_.size());
  batch.issued += turns * turn_.size();
  batch.completed += turns * turn_.size();
  return now + lanes.front().rhythm_.period * turns;
}

Cycles FastLanes::run_chain_ahead(Batch& batch, Cycles now, Hold hold, WaitTimes& waits) {
  constexpr std::size_t kLinksBetweenTries = 8;
  batch.steady_after = batch.issued + kLinksBetweenTries;
  if (batch.steady_after >= batch.group.count) return now;
  // Each link goes to the first lane if it is free, and the others then stay at rest.
  Lane& lane = lanes.front();
  const bool alone = lanes.size() == 1;
  if (lane.entered_ != lane.left_ ||
      std::any_of(lanes.begin() + 1, lanes.end(),
                  [](Lane& other) { return other.next_event() != kNever; }) ||
      !lane.timing_.find_rhythm(now, true, lane.rhythm_) || lane.rhythm_.entries.size() != 1) {
    return now;
  }

  const Cycles period = lane.rhythm_.period;
  if (!alone && (!lane.can_accept() || lane.rhythm_.completions[0] != now + period)) return now;
  const Cycles starved = alone ? lane.rhythm_.starved : period;
  std::size_t turns = batch.group.count - 1 - batch.issued;
  if (starved != Cycles{0}) {
    if (hold.until <= now) return now;
    turns = std::min<std::uint64_t>(turns, (hold.until - now).count() / period.count());
    waits[hold.wait] += starved * turns;
  }
  lane.indices_.assign(1, batch.issued);
  lane.keep_rhythm(batch, turns, 1);
  batch.issued += turns;
  batch.completed += turns;
  return now + period * turns;
}

}  // namespace aessim
