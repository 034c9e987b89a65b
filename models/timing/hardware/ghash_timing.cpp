#include "models/timing/hardware/ghash_timing.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace aessim {
namespace {

/// std::max works by reference, which GCC turns into a trip through memory in the loops here.
Cycles later(Cycles a, Cycles b) { return Cycles{std::max(a.count(), b.count())}; }

}  // namespace

GhashTiming::GhashTiming(const GhashSpec& spec, const CipherSpec& cipher, std::size_t window)
    : spec_(spec),
      decrypting_(cipher.direction == Direction::decrypt),
      aad_steps_(blocks_in(cipher.aad.size())),
      iv_steps_(cipher.iv_hash_steps()),
      multipliers_(static_cast<std::size_t>(spec.lanes)),
      window_(window),
      taken_(window) {}

void GhashTiming::hash_key_ready(const BlockTimes& h) {
  last_start_ = later(last_start_, h.completed);
  pass_block();
}

void GhashTiming::begin_message(const BlockTimes& j0) {
  last_start_ = later(last_start_, j0.entered);
  for (std::uint64_t i = 0; i < aad_steps_; ++i) step(j0.entered);
  message_done_ = j0.completed;
  pass_block();
}

void GhashTiming::data_blocks(const BlockTimes* blocks, std::size_t count) {
  if (multipliers_.size() > 1) {
    for (const BlockTimes* block = blocks; block != blocks + count; ++block) {
      step(decrypting_ ? block->entered : block->completed);
      message_done_ = later(message_done_, block->completed);
      pass_block();
    }
    return;
  }
  for (std::size_t part = 0; count != 0; blocks += part, count -= part) {
    part = std::min(count, window_ - hash_cursor_);
    steps_of_one_multiplier(blocks, part, &taken_[hash_cursor_]);
    hash_cursor_ = wrapped(hash_cursor_ + part);
    outstanding_ -= part;
  }
}

/// `step` for each. After the first, a step waits for no more than its block and the one before.
void GhashTiming::steps_of_one_multiplier(const BlockTimes* blocks, std::size_t count,
                                          Cycles* taken) {
  const auto ready = decrypting_ ? &BlockTimes::entered : &BlockTimes::completed;
  const Cycles interval = spec_.interval;
  const Cycles latency = interval + spec_.extra_latency;
  Multiplier& multiplier = multipliers_.front();
  Cycles start = taken[0] = multiplier.take(later(blocks[0].*ready, last_start_), spec_);
  Cycles done = later(message_done_, blocks[0].completed);
  Cycles stalled{0};
  for (std::size_t i = 1; i < count; ++i) {
    const BlockTimes& block = blocks[i];
    const Cycles unstalled = later(block.*ready, start + interval);
    done = later(done, block.completed);
    taken[i] = start = later(block.*ready, start + latency);
    stalled += start - unstalled;
  }
  multiplier = {start + interval, start + latency, multiplier.steps + count - 1,
                multiplier.stalled + stalled};
  message_done_ = done;
  last_start_ = start;
}

Cycles GhashTiming::Multiplier::take(Cycles ready, const GhashSpec& spec) {
  ready = later(ready, free);
  const Cycles start = later(ready, product_ready);
  stalled += start - ready;
  free = start + spec.interval;
  product_ready = free + spec.extra_latency;
  ++steps;
  return start;
}

void GhashTiming::step(Cycles ready) {
  last_start_ = multipliers_[turn_].take(later(ready, last_start_), spec_);
  if (++turn_ == multipliers_.size()) turn_ = 0;
}

void GhashTiming::pass_block() {
  taken_[hash_cursor_] = last_start_;
  --outstanding_;
  hash_cursor_ = wrapped(hash_cursor_ + 1);
}

Cycles GhashTiming::end_message() {
  step(last_start_);
  return later(collect(), message_done_);
}

Cycles GhashTiming::hash_iv(Cycles from) {
  for (std::uint64_t i = 0; i < iv_steps_; ++i) step(from);
  return collect();
}

Cycles GhashTiming::collect() {
  Cycles ready{0};
  for (Multiplier& multiplier : multipliers_) {
    ready = later(ready, std::exchange(multiplier.product_ready, Cycles{0}));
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
