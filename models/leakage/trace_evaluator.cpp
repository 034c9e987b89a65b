#include "models/leakage/trace_evaluator.h"

#include <algorithm>

namespace aessim::leakage {

Pilot Pilot::inverted() const {
  Pilot other;
  std::transform(words.begin(), words.end(), other.words.begin(), std::bit_not());
  return other;
}

int Bit::when_fixed() const {
  const auto all_are = [&](std::uint64_t word) {
    return std::count(pilot.words.begin(), pilot.words.begin() + Pilot::kFixedWords, word) ==
           Pilot::kFixedWords;
  };
  return all_are(0) ? 0 : all_are(~std::uint64_t{0}) ? 1 : -1;
}

TraceEvaluator::TraceEvaluator(const FlatCircuit& circuit, std::uint64_t seed)
    : circuit_(circuit),
      order_(circuit.in_order()),
      now_(circuit.gates.size()),
      before_(now_),
      drawn_(noise_at(~seed)) {}

Pilot TraceEvaluator::noise(std::size_t first_word) {
  Pilot pilot;
  for (std::size_t i = first_word; i < pilot.words.size(); ++i) pilot.words[i] = noise_at(drawn_++);
  return pilot;
}

Bit TraceEvaluator::fresh() { return {program_.fresh(), noise(0)}; }

Bit TraceEvaluator::secret(bool fixed) {
  const Bit bit{program_.secret(), noise(Pilot::kFixedWords)};
  return fixed ? bit.inverted() : bit;
}

Bit TraceEvaluator::sum(const Bit& a, const Bit& b) {
  Bit made{program_.sum(a.value, b.value), a.pilot};
  made.pilot ^= b.pilot;
  return made;
}

Bit TraceEvaluator::product(const Bit& a, const Bit& b) {
  Bit made{program_.product(a.value, b.value)};
  std::transform(a.pilot.words.begin(), a.pilot.words.end(), b.pilot.words.begin(),
                 made.pilot.words.begin(), std::bit_and());
  return made;
}

void TraceEvaluator::set(std::string_view input, const std::vector<Bit>& bits) {
  const auto port = circuit_.inputs.find(input);
  if (port == circuit_.inputs.end()) return;
  for (std::size_t i = 0; i < port->second.size(); ++i)
    now_[port->second[i] / 2] = i < bits.size() ? bits[i] : Bit();
}

void TraceEvaluator::set(std::string_view input, std::uint64_t value) {
  std::vector<Bit> bits;
  for (; value != 0; value /= 2) bits.push_back(value % 2 != 0 ? Bit().inverted() : Bit());
  set(input, bits);
}

std::vector<Bit> TraceEvaluator::get(std::string_view output) const {
  const std::vector<Literal>& port = circuit_.outputs.at(std::string(output));
  std::vector<Bit> bits(port.size());
  std::transform(port.begin(), port.end(), bits.begin(),
                 [&](Literal literal) { return at(literal); });
  return bits;
}

Bit TraceEvaluator::at(Literal literal) const {
  return literal % 2 != 0 ? now_[literal / 2].inverted() : now_[literal / 2];
}

Bit TraceEvaluator::logic(const FlatGate& gate) {
  const Bit first = at(gate.inputs[0]);
  if (gate.kind == FlatGate::Kind::buffer) return first;
  if (gate.kind == FlatGate::Kind::sum) return sum(first, at(gate.inputs[1]));
  if (gate.kind == FlatGate::Kind::product) return product(first, at(gate.inputs[1]));
  if (first.value < 2) return at(gate.inputs[2 - first.value]);
  const Bit low = at(gate.inputs[2]);
  return sum(low, product(first, sum(low, at(gate.inputs[1]))));
}

void TraceEvaluator::settle(const std::function<void(GateId)>& changed) {
  for (GateId id = 0; id < now_.size(); ++id) {
    if (circuit_.gates[id].is_source() && has_changed(id)) changed(id);
  }
  for (const GateId id : order_) {
    const FlatGate& gate = circuit_.gates[id];
    const auto is_new = [&](Literal input) { return has_changed(input / 2); };
    if (started_ && std::none_of(gate.inputs.begin(), gate.inputs.end(), is_new)) continue;
    now_[id] = logic(gate);
    if (has_changed(id)) changed(id);
  }
  started_ = true;
}

void TraceEvaluator::tick() {
  for (GateId id = 0; id < now_.size(); ++id) {
    if (has_changed(id)) before_[id] = now_[id];
  }
  for (GateId id = 0; id < now_.size(); ++id) {
    const FlatGate& gate = circuit_.gates[id];
    if (gate.kind != FlatGate::Kind::flip_flop) continue;
    const Bit& next = before_[gate.inputs[0] / 2];
    if ((next.value ^ gate.inputs[0] % 2) != now_[id].value)
      now_[id] = gate.inputs[0] % 2 != 0 ? next.inverted() : next;
  }
}

}  // namespace aessim::leakage
