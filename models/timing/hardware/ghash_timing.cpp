#include "models/timing/hardware/ghash_timing.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace aessim {

GhashTiming::GhashTiming(const GhashSpec& spec, const CipherSpec& cipher, std::size_t window)
    : spec_(spec),
      decrypting_(cipher.direction == Direction::decrypt),
      aad_steps_(blocks_in(cipher.aad.size())),
      iv_steps_(cipher.iv_hash_steps()),
      multipliers_(static_cast<std::size_t>(spec.lanes)),
      taken_(window) {}

void GhashTiming::hash_key_ready(const BlockTimes& h) {
  last_start_ = std::max(last_start_, h.completed);
  pass_block();
}

void GhashTiming::begin_message(const BlockTimes& j0) {
  last_start_ = std::max(last_start_, j0.entered);
  for (std::uint64_t i = 0; i < aad_steps_; ++i) step(j0.entered);
  message_done_ = j0.completed;
  pass_block();
}

/// `step` and `pass_block` for each, with what they change kept in registers.
void GhashTiming::data_blocks(const BlockTimes* blocks, std::size_t count) {
  const GhashSpec spec = spec_;
  const auto ready = decrypting_ ? &BlockTimes::entered : &BlockTimes::completed;
  Multiplier* const multipliers = multipliers_.data();
  Cycles* const taken = taken_.data();
  const std::size_t window = taken_.size();
  std::size_t turn = turn_;
  std::size_t cursor = hash_cursor_;
  Cycles start = last_start_;
  Cycles done = message_done_;
  Multiplier current = multipliers[turn];
  for (const BlockTimes* block = blocks; block != blocks + count; ++block) {
    taken[cursor] = start = current.take(std::max(start, block->*ready), spec);
    done = std::max(done, block->completed);
    if (++cursor == window) cursor = 0;
    if (spec.lanes == 1) continue;
    multipliers[turn] = current;
    if (++turn == static_cast<std::size_t>(spec.lanes)) turn = 0;
    current = multipliers[turn];
  }
  multipliers[turn] = current;
  turn_ = turn;
  hash_cursor_ = cursor;
  last_start_ = start;
  message_done_ = done;
  outstanding_ -= count;
}

Cycles GhashTiming::Multiplier::take(Cycles ready, const GhashSpec& spec) {
  ready = std::max(ready, free);
  const Cycles start = std::max(ready, product_ready);
  stalled += start - ready;
  free = start + spec.interval;
  product_ready = free + spec.extra_latency;
  ++steps;
  return start;
}

void GhashTiming::step(Cycles ready) {
  last_start_ = multipliers_[turn_].take(std::max(ready, last_start_), spec_);
  if (++turn_ == multipliers_.size()) turn_ = 0;
}

void GhashTiming::pass_block() {
  taken_[hash_cursor_] = last_start_;
  --outstanding_;
  if (++hash_cursor_ == taken_.size()) hash_cursor_ = 0;
}

Cycles GhashTiming::end_message() {
  step(last_start_);
  return std::max(collect(), message_done_);
}

Cycles GhashTiming::hash_iv(Cycles from) {
  for (std::uint64_t i = 0; i < iv_steps_; ++i) step(from);
  return collect();
}

Cycles GhashTiming::collect() {
  Cycles ready{0};
  for (Multiplier& multiplier : multipliers_) {
    ready = std::max(ready, std::exchange(multiplier.product_ready, Cycles{0}));
  }
  return ready;
}

std::vector<StageUse> GhashTiming::use() const {
  std::vector<StageUse> use;
  for (const Multiplier& multiplier : multipliers_) {
    const std::string number = multipliers_.size() == 1 ? "" : std::to_string(use.size());
    use.push_back({"ghash" + number, spec_.interval * multiplier.steps, multiplier.stalled});
  }
  return use;
}

std::string GhashTiming::describe_limit() const {
  const double each = (spec_.interval + spec_.extra_latency).real() / spec_.lanes;
  return fmt::format("GHASH: each block of AAD, data or lengths takes it {:.4g} cycle{}", each,
                     each == 1 ? "" : "s");
}

double GhashTiming::demand() const {
  return ((spec_.interval + spec_.extra_latency) * multipliers_.front().steps).real();
}

}  // namespace aessim
