#include "models/timing/hardware/core_timing.h"

#include <algorithm>
#include <functional>
#include <string_view>

namespace aessim {
namespace {

std::uint32_t countdown(Cycles cycles) { return static_cast<std::uint32_t>(cycles.count()); }

template <typename Element>
std::string_view raw_bytes(const std::vector<Element>& elements) {
  static_assert(std::has_unique_object_representations_v<Element>);
  return {reinterpret_cast<const char*>(elements.data()), elements.size() * sizeof(Element)};
}

}  // namespace

std::size_t CoreState::hash() const {
  const std::hash<std::string_view> of;
  return of(raw_bytes(blocks)) + 3 * of(raw_bytes(cooldowns)) + 5 * of(raw_bytes(rests));
}

std::size_t CoreState::memory() const {
  return raw_bytes(blocks).size() + raw_bytes(cooldowns).size() + raw_bytes(rests).size();
}

bool CoreState::operator==(const CoreState& other) const {
  return raw_bytes(blocks) == raw_bytes(other.blocks) && cooldowns == other.cooldowns &&
         rests == other.rests;
}

CoreTiming::CoreTiming(const CoreLayout& layout) : layout_(layout) {
  for (const StageLayout& stage : layout.stages) places_.push_back(stage.places());
  for (const Visit& visit : layout.route) {
    last_key_wait_ = std::max(last_key_wait_, countdown(visit.key_ready));
  }
}

CoreState CoreTiming::empty_state() const {
  return {{}, std::vector<std::uint32_t>(layout_.stages.size()), {}};
}

std::size_t CoreTiming::stage_of(std::size_t visit) const {
  return visit < layout_.route.size() ? layout_.route[visit].stage : kOutside;
}

std::size_t CoreTiming::free_contexts(const CoreState& state) const {
  const ContextLayout& contexts = layout_.contexts;
  if (contexts.count == 0) return SIZE_MAX;
  std::size_t taken = state.rests.size();
  for (const CoreState::Occupant& block : state.blocks) {
    if (block.visit >= contexts.first_visit && block.visit <= contexts.last_visit) ++taken;
  }
  return static_cast<std::size_t>(contexts.count) - taken;
}

bool CoreTiming::can_accept(const CoreState& state) const {
  const std::size_t first = stage_of(0);
  if (state.cooldowns[first] != 0) return false;
  if (layout_.contexts.first_visit == 0 && free_contexts(state) == 0) return false;
  std::uint64_t held = 0;
  for (const CoreState::Occupant& block : state.blocks)
    held += stage_of(block.visit) == first ? 1U : 0U;
  return held < places_[first];
}

void CoreTiming::accept(CoreState& state) const {
  CoreState::Occupant newcomer;
  for (const CoreState::Occupant& block : state.blocks) {
    if (stage_of(block.visit) == stage_of(0)) ++newcomer.position;
  }
  enter_stage(state, newcomer);
  state.blocks.push_back(newcomer);
}

void CoreTiming::enter_stage(CoreState& state, CoreState::Occupant& block) const {
  const Visit& visit = layout_.route[block.visit];
  const StageLayout& stage = layout_.stages[visit.stage];
  const std::uint32_t key_wait = std::max(countdown(visit.key_ready), block.age) - block.age;
  block.remaining = key_wait + countdown(stage.latency());
  state.cooldowns[visit.stage] = key_wait + countdown(stage.interval);
}

Cycles CoreTiming::until_event(const CoreState& state) {
  Cycles soonest = kNever;
  const auto consider = [&](std::uint32_t cycles) {
    if (cycles != 0) soonest = std::min(soonest, Cycles{cycles});
  };
  for (const CoreState::Occupant& block : state.blocks) {
    if (block.position == 0) consider(block.remaining);
  }
  std::for_each(state.cooldowns.begin(), state.cooldowns.end(), consider);
  std::for_each(state.rests.begin(), state.rests.end(), consider);
  return soonest;
}

bool CoreTiming::advance(CoreState& state, Cycles cycles, std::vector<StageTime>& use) {
  count_down(state, countdown(cycles), use);
  choose_movers(state);
  return move(state);
}

void CoreTiming::count_down(CoreState& state, std::uint32_t cycles,
                            std::vector<StageTime>& use) const {
  for (CoreState::Occupant& block : state.blocks) {
    const std::size_t stage = stage_of(block.visit);
    if (block.position == 0 && block.remaining == 0 && state.cooldowns[stage] == 0) {
      use[stage].stalled += Cycles{cycles};
    }
    block.remaining -= std::min(block.remaining, cycles);
    block.age = std::min(block.age + cycles, last_key_wait_);
  }
  for (std::size_t stage = 0; stage < state.cooldowns.size(); ++stage) {
    std::uint32_t& cooldown = state.cooldowns[stage];
    if (cooldown == 0) continue;
    const std::uint32_t working = std::min(cooldown, countdown(layout_.stages[stage].interval));
    const std::uint32_t key_wait = std::min(cooldown - working, cycles);
    use[stage].stalled += Cycles{key_wait};
    use[stage].busy += Cycles{cycles - key_wait};
    cooldown -= cycles;
  }
  for (std::uint32_t& rest : state.rests) rest -= cycles;
  state.rests.erase(std::remove(state.rests.begin(), state.rests.end(), 0U), state.rests.end());
}

/// Starts from every block that has won its next stage, and strikes out those with no place to go
/// until none is left to strike. What remains moves at once, which lets a full loop turn.
void CoreTiming::choose_movers(const CoreState& state) {
  occupancy_.assign(places_.size(), 0);
  claimed_.assign(places_.size(), 0);
  vacated_.assign(places_.size(), 0);
  movers_.clear();
  for (std::size_t i = 0; i < state.blocks.size(); ++i) {
    const CoreState::Occupant& block = state.blocks[i];
    ++occupancy_[stage_of(block.visit)];
    if (block.position != 0 || block.remaining != 0) continue;
    if (const std::size_t next = stage_of(block.visit + 1); next != kOutside) {
      if (state.cooldowns[next] != 0 || claimed_[next] != 0) continue;
      claimed_[next] = 1;
    }
    vacated_[stage_of(block.visit)] = 1;
    movers_.push_back(i);
  }

  const ContextLayout& contexts = layout_.contexts;
  const bool context_free = free_contexts(state) != 0;
  for (std::size_t before = SIZE_MAX; movers_.size() != before;) {
    before = movers_.size();
    std::size_t kept = 0;
    bool context_returning = false;  // The block that gives one back is older, so it is met first.
    for (std::size_t i = 0; i < before; ++i) {
      const std::size_t visit = state.blocks[movers_[i]].visit;
      const std::size_t next = stage_of(visit + 1);
      const bool has_place =
          next == kOutside || occupancy_[next] < places_[next] || vacated_[next] != 0;
      const bool has_context =
          visit + 1 != contexts.first_visit || context_free || context_returning;
      if (has_place && has_context) {
        movers_[kept++] = movers_[i];
        context_returning |= visit == contexts.last_visit && contexts.rest == Cycles{0};
      } else {
        vacated_[stage_of(visit)] = 0;
      }
    }
    movers_.resize(kept);
  }
}

bool CoreTiming::move(CoreState& state) {
  for (CoreState::Occupant& block : state.blocks) {
    if (vacated_[stage_of(block.visit)] == 0 || block.position == 0) continue;
    // A stage hands on one block a cycle.
    if (--block.position == 0) block.remaining = std::max(block.remaining, 1U);
  }
  bool oldest_left = false;
  for (const std::size_t index : movers_) {
    CoreState::Occupant& block = state.blocks[index];
    if (block.visit == layout_.contexts.last_visit && layout_.contexts.rest != Cycles{0}) {
      state.rests.push_back(countdown(layout_.contexts.rest));
    }
    const std::size_t stage = stage_of(++block.visit);
    if (stage == kOutside) {
      oldest_left = true;
      continue;
    }
    block.position = occupancy_[stage] - (vacated_[stage] != 0 ? 1 : 0);
    enter_stage(state, block);
  }
  if (oldest_left) state.blocks.erase(state.blocks.begin());
  return oldest_left;
}

}  // namespace aessim
