#include "models/timing/hardware/cached_timing.h"

#include <algorithm>
#include <utility>

namespace aessim {

CachedTiming::CachedTiming(const CoreLayout& layout, std::size_t lanes, std::size_t memory_limit)
    : rules_(layout),
      lane_count_(lanes),
      memory_limit_(memory_limit),
      use_(lanes * layout.stages.size()),
      next_use_(layout.stages.size()) {
  Node* const empty = node_of(rules_.empty_state());
  lanes_.reserve(lanes);
  while (lanes_.size() < lanes) lanes_.emplace_back(*this, lanes_.size(), empty);
}

const std::vector<StageTime>& CachedTiming::use() {
  const std::size_t stages = next_use_.size();
  for (std::size_t i = 0; i < taken_.size(); ++i) {
    const std::uint64_t taken = std::exchange(taken_[i], 0);
    if (taken == 0) continue;
    const StageTime* const step = &step_use_[i / lane_count_ * stages];
    StageTime* const lane = &use_[i % lane_count_ * stages];
    for (std::size_t stage = 0; stage < stages; ++stage) {
      lane[stage].busy += step[stage].busy * taken;
      lane[stage].stalled += step[stage].stalled * taken;
    }
  }
  return use_;
}

bool CachedTiming::Lane::find_rhythm(Cycles now, bool chained, Rhythm& rhythm) const {
  constexpr std::size_t kLongestRhythm = 64;
  rhythm.entries.clear();
  rhythm.completions.clear();
  rhythm.steps.clear();
  rhythm.starved = Cycles{0};
  if ((node_->can_accept || chained) && since_ != now) return false;
  const Node* node = node_;
  Cycles time = since_;
  while (rhythm.steps.size() < kLongestRhythm) {
    if (node->can_accept && (!chained || rhythm.entries.size() == rhythm.completions.size())) {
      rhythm.entries.push_back(time);
      node = node->after_accepting;
    }
    if (node == nullptr || node->to_event.to == nullptr) return false;
    if (node->can_accept) rhythm.starved += node->horizon;
    time += node->horizon;
    if (node->to_event.completes) rhythm.completions.push_back(time);
    rhythm.steps.push_back(&node->to_event);
    node = node->to_event.to;
    rhythm.period = time - since_;
    if (node == node_) return true;
  }
  return false;
}

void CachedTiming::Lane::repeat(const Rhythm& rhythm, std::uint64_t turns) {
  for (const Step* step : rhythm.steps) times_taken(*step) += turns;
  since_ += rhythm.period * turns;
}

void CachedTiming::Lane::idle_until(Cycles now) {
  const Cycles cycles = now - since_;
  const bool at_rest = next_event() == kNever;
  since_ = now;
  if (at_rest) return;
  Step& known = node_->shorter_steps[cycles];
  if (known.to == nullptr) {
    cache_.begin_step(*node_->state);
    for (Cycles left = cycles; left != Cycles{0};) {
      const Cycles part = std::min(left, CoreTiming::until_event(cache_.next_));
      cache_.rules_.advance(cache_.next_, part, cache_.next_use_);
      left -= part;
    }
    known = cache_.add_step(false);
  }
  ++times_taken(known);
  node_ = known.to;
}

CachedTiming::Node* CachedTiming::Lane::learn_accepting() {
  cache_.make_room();
  cache_.next_ = *node_->state;
  cache_.rules_.accept(cache_.next_);
  return node_->after_accepting = cache_.node_of(cache_.next_);
}

void CachedTiming::Lane::learn_next_event() {
  // A new block may cut the step short, so looking far ahead can be wasted work.
  const int most_events = node_->can_accept ? 64 : 4096;
  cache_.make_room();
  cache_.begin_step(*node_->state);
  CoreState& state = cache_.next_;
  Cycles horizon{0};
  bool completes = false;
  for (int events = 0; events < most_events; ++events) {
    const Cycles part = CoreTiming::until_event(state);
    if (part == kNever) break;
    horizon += part;
    completes = cache_.rules_.advance(state, part, cache_.next_use_);
    if (completes || cache_.rules_.can_accept(state) != node_->can_accept) break;
  }
  node_->horizon = horizon == Cycles{0} ? kNever : horizon;
  node_->to_event = cache_.add_step(completes);
}

void CachedTiming::begin_step(const CoreState& from) {
  next_ = from;
  std::fill(next_use_.begin(), next_use_.end(), StageTime{});
}

CachedTiming::Step CachedTiming::add_step(bool completes) {
  step_use_.insert(step_use_.end(), next_use_.begin(), next_use_.end());
  taken_.resize(taken_.size() + lane_count_);
  // Twice over, for what vectors and the allocator keep in hand.
  memory_ += 2 * (sizeof(Step) + next_use_.size() * sizeof(StageTime) +
                  lane_count_ * sizeof(std::uint64_t));
  return {node_of(next_), completes, taken_.size() - lane_count_};
}

CachedTiming::Node* CachedTiming::node_of(const CoreState& state) {
  const auto [entry, is_new] = nodes_.try_emplace(state);
  if (is_new) {
    entry->second.state = &entry->first;
    entry->second.can_accept = rules_.can_accept(entry->first);
    memory_ += 2 * (sizeof(*entry) + entry->first.memory());
  }
  return &entry->second;
}

void CachedTiming::make_room() {
  if (memory_ <= memory_limit_) return;
  use();
  step_use_.clear();
  taken_.clear();
  const auto forgotten = std::exchange(nodes_, {});
  for (Lane& lane : lanes_) lane.node_ = node_of(*lane.node_->state);
  memory_ = 0;
}

}  // namespace aessim
