#include "models/netlist/signal.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "models/netlist/builder.h"

namespace aessim::netlist {
namespace {

void expect_same_width(const char* operation, Signal a, Signal b) {
  if (a.bits == b.bits) return;
  throw std::logic_error(fmt::format("{} of {} bits with {}", operation, a.bits, b.bits));
}

void expect_numbers(const char* operation, Signal a, Signal b) {
  expect_same_width(operation, a, b);
  if (a.bits > 64) throw std::logic_error(fmt::format("{} of more than 64 bits", operation));
}

bool all_zeros(Signal a) { return a.is_constant() && a.value == 0; }
bool all_ones(Signal a) { return a.is_constant() && a.bits <= 64 && a.value == low_mask(a.bits); }

bool made_by(Signal a, Op op) { return !a.is_constant() && a.builder->cell(a).op == op; }
Signal operand(Signal a, std::size_t number) {
  return a.builder->signal(a.builder->cell(a).inputs[number]);
}

Signal add_cell(Op op, int bits, const Operands& inputs, std::uint64_t value = 0) {
  for (const Signal& input : inputs) {
    if (!input.is_constant()) return input.builder->combine(op, bits, inputs, value);
  }
  throw std::logic_error("a constant has more than 64 bits that are not 0");
}

/// A signal as a run of the bits of some cell.
struct Run {
  Signal whole;
  int lowest = 0;
};

Run run_of(Signal a) {
  if (!made_by(a, Op::slice)) return {a, 0};
  return {operand(a, 0), static_cast<int>(a.builder->cell(a).value)};
}

/// Two neighbours as one signal, if that needs no concatenation.
std::optional<Signal> merged(Signal high, Signal low) {
  if (high.is_constant() && low.is_constant()) {
    if (high.value == 0) return constant(high.bits + low.bits, low.value);
    if (high.bits + low.bits > 64) return std::nullopt;
    return constant(high.bits + low.bits, high.value << low.bits | low.value);
  }
  const Run above = run_of(high);
  const Run below = run_of(low);
  if (above.whole != below.whole || above.lowest != below.lowest + low.bits) return std::nullopt;
  return below.whole.low(high.bits + low.bits, below.lowest);
}

Signal tree(const Signal* terms, std::size_t count, Signal (*join)(Signal, Signal)) {
  if (count <= 1) return count == 0 ? kLow : *terms;
  const std::size_t half = (count + 1) / 2;
  const Signal first = tree(terms, half, join);
  return join(first, tree(terms + half, count - half, join));
}

std::uint64_t commonest_value(const std::vector<Table::Entry>& entries) {
  std::vector<std::uint64_t> values;
  values.reserve(entries.size());
  for (const Table::Entry& entry : entries) values.push_back(entry.value);
  std::sort(values.begin(), values.end());
  std::pair<std::ptrdiff_t, std::uint64_t> best;
  for (auto run = values.begin(); run != values.end();) {
    const auto end = std::upper_bound(run, values.end(), *run);
    if (end - run > best.first) best = {end - run, *run};
    run = end;
  }
  return best.second;
}

}  // namespace

Signal Signal::low(int count, int lowest) const {
  if (count < 0 || lowest < 0 || lowest + count > bits) {
    throw std::logic_error(fmt::format("{} bits from bit {} of {}", count, lowest, bits));
  }
  if (count == bits) return *this;
  if (count == 0) return {};
  if (is_constant()) return constant(count, lowest < 64 ? value >> lowest : 0);
  if (const Run run = run_of(*this); run.whole != *this) {
    return run.whole.low(count, run.lowest + lowest);
  }
  if (made_by(*this, Op::concat)) {
    std::vector<Signal> pieces;
    int start = bits;
    for (std::size_t number = 0; start > lowest; ++number) {
      const Signal part = operand(*this, number);
      const int end = std::min(std::exchange(start, start - part.bits), lowest + count);
      const int from = std::max(start, lowest);
      if (from < end) pieces.push_back(part.low(end - from, from - start));
    }
    return concat(pieces);
  }
  return add_cell(Op::slice, count, {*this}, static_cast<std::uint64_t>(lowest));
}

std::vector<Signal> Signal::split(int count) const {
  std::vector<Signal> pieces;
  pieces.reserve(static_cast<std::size_t>(bits / count));
  for (int skip = 0; skip < bits; skip += count) pieces.push_back(top(count, skip));
  return pieces;
}

Signal named(std::string name, Signal signal) {
  if (!signal.is_constant()) signal.builder->name(signal, std::move(name));
  return signal;
}

Signal concat(const std::vector<Signal>& parts) {
  Operands kept;
  int bits = 0;
  for (const Signal& part : parts) {
    if (!part.present()) continue;
    bits += part.bits;
    if (const std::optional<Signal> one = kept.empty() ? std::nullopt : merged(kept.back(), part)) {
      kept.back() = *one;
    } else {
      kept.push_back(part);
    }
  }
  if (kept.size() <= 1) return kept.empty() ? Signal{} : kept.front();
  return add_cell(Op::concat, bits, kept);
}

Signal repeat(Signal part, int times) {
  return concat(std::vector<Signal>(static_cast<std::size_t>(times), part));
}

Signal operator~(Signal a) {
  if (a.is_constant() && a.bits <= 64) return constant(a.bits, ~a.value);
  return made_by(a, Op::invert) ? operand(a, 0) : add_cell(Op::invert, a.bits, {a});
}

Signal operator&(Signal a, Signal b) {
  expect_same_width("AND", a, b);
  if (a.is_constant() && b.is_constant()) return constant(a.bits, a.value & b.value);
  if (a == b || all_zeros(a) || all_ones(b)) return a;
  if (all_zeros(b) || all_ones(a)) return b;
  if (made_by(b, Op::invert) && operand(b, 0) == a) return constant(a.bits, 0);
  return add_cell(Op::bit_and, a.bits, {a, b});
}

Signal operator|(Signal a, Signal b) {
  expect_same_width("OR", a, b);
  if (a.is_constant() && b.is_constant()) return constant(a.bits, a.value | b.value);
  if (a == b || all_ones(a) || all_zeros(b)) return a;
  if (all_ones(b) || all_zeros(a)) return b;
  return add_cell(Op::bit_or, a.bits, {a, b});
}

Signal operator^(Signal a, Signal b) {
  expect_same_width("XOR", a, b);
  if (a.is_constant() && b.is_constant()) return constant(a.bits, a.value ^ b.value);
  if (a == b) return constant(a.bits, 0);
  if (a.is_constant()) std::swap(a, b);
  if (all_zeros(b)) return a;
  return all_ones(b) ? ~a : add_cell(Op::bit_xor, a.bits, {a, b});
}

Signal mux(Signal select, Signal if_high, Signal if_low) {
  expect_same_width("a select", kHigh, select);
  expect_same_width("a multiplexer", if_high, if_low);
  if (select == kHigh || if_high == if_low) return if_high;
  if (select == kLow) return if_low;
  if (if_high == kHigh) return select | if_low;
  if (if_high == kLow) return ~select & if_low;
  if (if_low == kHigh) return ~select | if_high;
  if (if_low == kLow) return select & if_high;
  if (made_by(select, Op::invert)) return mux(operand(select, 0), if_low, if_high);
  return add_cell(Op::mux, if_high.bits, {select, if_high, if_low});
}

Signal any_of(const std::vector<Signal>& terms) {
  return tree(terms.data(), terms.size(), [](Signal a, Signal b) { return a | b; });
}

Signal xor_of(const std::vector<Signal>& terms) {
  return tree(terms.data(), terms.size(), [](Signal a, Signal b) { return a ^ b; });
}

Signal equal(Signal a, Signal b) {
  expect_numbers("a comparison", a, b);
  if (a == b) return kHigh;
  if (a.is_constant() && b.is_constant()) return kLow;
  if (a.bits == 1 && b.is_constant()) return b == kHigh ? a : ~a;
  return add_cell(Op::equal, 1, {a, b});
}

Signal equal(Signal a, std::uint64_t b) {
  return b > low_mask(a.bits) ? kLow : equal(a, constant(a.bits, b));
}

Signal at_least(Signal a, Signal b) {
  expect_numbers("a comparison", a, b);
  Signal holds = kHigh;
  for (int number = 0; number < a.bits; ++number) {
    const Signal x = a.bit(number);
    const Signal y = b.bit(number);
    holds = y == kLow ? x | holds : y == kHigh ? x & holds : mux(x ^ y, x, holds);
  }
  return holds;
}

Signal at_least(Signal a, std::uint64_t b) {
  return b > low_mask(a.bits) ? kLow : at_least(a, constant(a.bits, b));
}

Signal plus(Signal a, std::int64_t step) {
  const Signal b = constant(a.bits, static_cast<std::uint64_t>(step));
  expect_numbers("a sum", a, b);
  if (a.is_constant()) return constant(a.bits, a.value + b.value);
  if (all_zeros(b)) return a;
  return a.bits == 1 ? ~a : add_cell(Op::add, a.bits, {a, b});
}

Signal table(Signal index, int bits, std::vector<Table::Entry> entries) {
  using Entry = Table::Entry;
  std::sort(entries.begin(), entries.end(),
            [](const Entry& a, const Entry& b) { return a.index < b.index; });
  entries.erase(std::unique(entries.begin(), entries.end()), entries.end());
  bool is_the_index = bits <= index.bits;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Entry& entry = entries[i];
    if (entry.index > low_mask(index.bits) || entry.value > low_mask(bits) ||
        (i > 0 && entries[i - 1].index == entry.index)) {
      throw std::logic_error(fmt::format("a table cannot hold its entry {}", entry.index));
    }
    if (index == constant(index.bits, entry.index)) return constant(bits, entry.value);
    is_the_index = is_the_index && entry.value == entry.index;
  }
  const std::uint64_t otherwise = commonest_value(entries);
  entries.erase(std::remove_if(entries.begin(), entries.end(),
                               [=](const Entry& entry) { return entry.value == otherwise; }),
                entries.end());
  if (entries.empty() || index.is_constant()) return constant(bits, otherwise);
  if (is_the_index) return index.low(bits);
  if (bits == 1 && entries.size() == 1) {
    return equal(index, entries.front().index) ^ constant(1, otherwise);
  }
  return add_cell(Op::table, bits, {index}, index.builder->keep({std::move(entries), otherwise}));
}

}  // namespace aessim::netlist
