#include "models/cost/gate_builder.h"

#include <algorithm>
#include <utility>

namespace aessim::cost {

GateBuilder::GateBuilder(std::vector<Gate>& gates, std::size_t expected)
    : gates_(gates), seen_(std::size_t{2} << netlist::bits_for(expected)) {
  gates.reserve(expected);
  gates.emplace_back();
}

Literal GateBuilder::fresh(Gate::Kind kind) {
  gates_.emplace_back(blank_).kind = kind;
  return 2 * static_cast<Literal>(gates_.size() - 1);
}

GateId& GateBuilder::place_for(const Gate& gate) {
  constexpr std::uint64_t kOdd = 0x9e3779b97f4a7c15;
  std::uint64_t hash = gate.function * kOdd + static_cast<std::uint64_t>(gate.kind);
  for (std::size_t i = 0; i < gate.input_count; ++i) hash = hash * kOdd + gate.inputs[i];
  for (std::size_t at = hash * kOdd >> 32;; ++at) {
    GateId& id = seen_[at & (seen_.size() - 1)];
    const Gate& held = gates_[id];
    if (id == 0 ||
        (held.kind == gate.kind && held.inputs == gate.inputs && held.function == gate.function &&
         held.width == gate.width && held.region == gate.region)) {
      return id;
    }
  }
}

Literal GateBuilder::shared(Gate::Kind kind, const Literal* inputs, std::size_t count,
                            std::uint64_t function) {
  if (2 * gates_.size() > seen_.size()) {
    const std::size_t places = std::size_t{4} << netlist::bits_for(gates_.size());
    for (const GateId id : std::exchange(seen_, std::vector<GateId>(places))) {
      if (id != 0) place_for(gates_[id]) = id;
    }
  }
  Gate gate = blank_;
  gate.kind = kind;
  gate.function = function;
  gate.input_count = static_cast<std::uint8_t>(count);
  std::copy_n(inputs, count, gate.inputs.begin());
  GateId& id = place_for(gate);
  if (id == 0) {
    id = static_cast<GateId>(gates_.size());
    gates_.push_back(gate);
  }
  return 2 * id;
}

Literal GateBuilder::both(Literal a, Literal b) {
  if (a > b) std::swap(a, b);
  if (a == kZero || a == (b ^ 1)) return kZero;
  return a == kOne || a == b ? b : shared(Gate::Kind::and_gate, {a, b});
}

Literal GateBuilder::differ(Literal a, Literal b) {
  const Literal inverted = (a ^ b) & 1;
  const Literal low = std::min(a, b) & ~Literal{1};
  const Literal high = std::max(a, b) & ~Literal{1};
  if (low == kZero) return high ^ inverted;
  return (low == high ? kZero : shared(Gate::Kind::xor_gate, {low, high})) ^ inverted;
}

Literal GateBuilder::choose(Literal select, Literal if_high, Literal if_low) {
  if (select == kOne || if_high == if_low) return if_high;
  if (select == kZero) return if_low;
  if (if_high <= kOne) return if_high == kOne ? either(select, if_low) : both(select ^ 1, if_low);
  if (if_low <= kOne) return if_low == kOne ? either(select ^ 1, if_high) : both(select, if_high);
  return shared(Gate::Kind::mux, {select, if_high, if_low});
}

Literal GateBuilder::all(std::vector<Literal>& terms) {
  for (std::size_t i = 0; i + 1 < terms.size(); i += 2)
    terms.push_back(both(terms[i], terms[i + 1]));
  return terms.back();
}

Literal GateBuilder::table(const Literal* index, int count, const char* truth, int most_inputs) {
  if (count == 0) return *truth != 0 ? kOne : kZero;
  const std::size_t half = std::size_t{1} << (count - 1);
  if (std::equal(truth, truth + half, truth + half))
    return table(index, count - 1, truth, most_inputs);
  if (count > most_inputs || count == 1) {
    const Literal low = table(index, count - 1, truth, most_inputs);
    return choose(index[count - 1], table(index, count - 1, truth + half, most_inputs), low);
  }
  std::uint64_t function = 0;
  for (std::size_t i = 0; i < 2 * half; ++i) function = function << 1 | (truth[i] != 0 ? 1U : 0U);
  return shared(Gate::Kind::table, index, static_cast<std::size_t>(count), function);
}

}  // namespace aessim::cost
