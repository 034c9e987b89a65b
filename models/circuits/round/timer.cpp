#include "models/circuits/round/timer.h"

namespace aessim::circuits {
namespace {

/// A counter of up to this many bits is decoded by a table, which needs no carry chain.
constexpr int kMostDecodedBits = 6;

}  // namespace

Timer::Timer(Builder& builder, const std::string& name, Signal reset, std::uint64_t longest)
    : cycles(longest), name_(name), reset_(reset) {
  if (cycles == 1) return;
  const InScope control(builder, kControl);
  tick = builder.reg(name + "_tick", bits_for(cycles - 1));
  busy = builder.reg(name + "_busy", 1);
}

void Timer::start_on(Builder& builder, Signal when, Signal last) {
  start = when;
  if (cycles == 1) return;
  const Signal ends = named(
      name_ + "_stops", reset_ | (last.present() ? equal(tick, last) : equal(tick, cycles - 1)));
  builder.reset(tick, ends);
  builder.write(tick, named(name_ + "_runs", start | busy), plus(tick, 1));
  builder.reset(busy, ends);
  builder.write(busy, kHigh, start | busy);
}

Signal Timer::within(std::uint64_t first, std::uint64_t end) const {
  if (first == 0 && end == 1) return ~busy;
  if (first == 1 && end >= cycles) return busy;
  if (end == first + 1) return equal(tick, first);
  if (tick.bits > kMostDecodedBits) {
    return at_least(tick, first) & (end >= cycles ? kHigh : ~at_least(tick, end));
  }
  std::vector<netlist::Table::Entry> entries;
  for (std::uint64_t now = 0; now < cycles; ++now) {
    entries.push_back({now, now >= first && now < end ? 1U : 0U});
  }
  return table(tick, 1, std::move(entries));
}

Signal Timer::during(std::uint64_t first, std::uint64_t end) const {
  if (first > 0) return within(first, end);
  return end == 1 ? start : start | within(1, end);
}

Signal Timer::since(std::uint64_t first, std::uint64_t count) const {
  return counted_from(tick, first, count);
}

Signal counted_from(Signal counter, std::uint64_t first, std::uint64_t count) {
  std::vector<netlist::Table::Entry> entries;
  for (std::uint64_t now = 0; now < count; ++now) entries.push_back({now, (now - first) % count});
  return table(counter.low(bits_for(count - 1)), bits_for(count - 1), std::move(entries));
}

}  // namespace aessim::circuits
