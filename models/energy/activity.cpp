#include "models/energy/activity.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace aessim::energy {
namespace {

/// Fewer are not worth following.
constexpr float kLeastGlitches = 0.01F;
/// A module's logic mixes a port of up to so many bits, so any change of it is a new input.
constexpr int kMixedPortBits = 16;

/// The share of each byte's bits that are set.
constexpr std::array<float, 256> kShareSet = [] {
  std::array<float, 256> shares{};
  for (std::size_t byte = 1; byte < shares.size(); ++byte)
    shares[byte] = shares[byte / 2] + static_cast<float>(byte % 2) / 8;
  return shares;
}();

float share(unsigned byte) { return kShareSet[byte & 0xff]; }

std::uint64_t stirred(std::uint64_t word) {
  word *= 0x9e3779b97f4a7c15;
  return word ^ word >> 29;
}

std::uint8_t filled(std::uint64_t bit) { return static_cast<std::uint8_t>(-(bit & 1)); }

std::uint8_t noise_for(const Node& node, std::uint64_t hash) {
  return node.width == 1 ? filled(hash >> 56) : static_cast<std::uint8_t>(hash >> 56);
}

/// Two trains of glitches overlap in time, and where they do, a gate is too slow for both.
float merged(float a, float b) { return a == 0 || b == 0 ? a + b : std::sqrt(a * a + b * b); }

}  // namespace

Activity::Activity(const FlatGraph& graph, const Prices& prices)
    : graph_(graph),
      prices_(prices),
      race_(static_cast<float>(prices.glitches.race)),
      passed_(static_cast<float>(prices.glitches.passed)),
      first_readers_(graph.nodes.size() + 1),
      readers_(graph.inputs.size()),
      levels_(graph.nodes.size()),
      stale_(graph.nodes.size() / 64 + 1),
      transitions_(graph.nodes.size()),
      bank_loads_(graph.banks.size()) {
  for (const Literal input : graph.inputs) ++first_readers_[input / 2];
  std::partial_sum(first_readers_.begin(), first_readers_.end(), first_readers_.begin());
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    const Node& node = graph.nodes[id];
    for (std::uint32_t i = 0; i < node.input_count; ++i)
      readers_[--first_readers_[graph.inputs[node.first_input + i] / 2]] = id;
    if (node.input_count > 0) stale_[id / 64] |= std::uint64_t{1} << id % 64;
    if (node.kind == Node::Kind::flip_flop)
      levels_[id].value = noise_for(node, stirred(stirred(id)));
  }
  moved_.reserve(graph.nodes.size());
}

Ports::Port Activity::port(std::string_view name) {
  for (std::size_t number = 0; number < graph_.ports.size(); ++number) {
    if (graph_.ports[number].name == name) return {number, graph_.ports[number].bits};
  }
  return {};
}

void Activity::set(Port input, std::uint64_t value, int lowest, int count) {
  const std::vector<Literal>& literals = graph_.ports[input.number].literals;
  if (literals.empty()) return;
  const bool by_bit = literals.size() == static_cast<std::size_t>(input.bits);
  for (int bit = lowest, end = lowest + count; bit < end;) {
    const int taken = by_bit ? 1 : std::min(8 - bit % 8, end - bit);
    const NodeId id = literals[static_cast<std::size_t>(by_bit ? bit : bit / 8)] / 2;
    const std::uint64_t mask = netlist::low_mask(taken) << bit % 8;
    const auto now =
        by_bit ? filled(value)
               : static_cast<std::uint8_t>((levels_[id].value & ~mask) | (value << bit % 8 & mask));
    if (now != levels_[id].value) change(id, now, 0);
    value >>= taken;
    bit += taken;
  }
}

bool Activity::is_high(Port output, int bit) {
  settle();
  const std::vector<Literal>& literals = graph_.ports[output.number].literals;
  const bool by_bit = literals.size() == static_cast<std::size_t>(output.bits);
  return (at(literals[static_cast<std::size_t>(by_bit ? bit : bit / 8)]).value >> bit % 8 & 1) != 0;
}

void Activity::tick() {
  settle();
  ++cycles_;
  loaded_.clear();
  for (std::size_t number = 0; number < graph_.banks.size(); ++number) {
    const Bank& bank = graph_.banks[number];
    if (at(bank.loads).value == 0) continue;
    ++bank_loads_[number];
    for (const auto& [id, next] : bank.flip_flops) {
      const unsigned value = at(next).value;
      if (value != levels_[id].value) loaded_.emplace_back(id, value);
    }
  }
  for (const NodeId id : moved_) levels_[id] = {levels_[id].value};
  moved_.clear();
  for (const auto& [id, value] : loaded_) change(id, value, 0);
}

inline void Activity::change(NodeId id, unsigned value, float glitches) {
  Level& level = levels_[id];
  const unsigned flips = level.value ^ value;
  if (flips == 0 && glitches < kLeastGlitches) return;
  level = {static_cast<std::uint16_t>(value), static_cast<std::uint16_t>(level.flips | flips),
           glitches};
  transitions_[id] += share(flips) + glitches;
  moved_.push_back(id);
  const NodeId* end = readers_.data() + first_readers_[id + 1];
  for (const NodeId* reader = readers_.data() + first_readers_[id]; reader != end; ++reader)
    stale_[*reader / 64] |= std::uint64_t{1} << *reader % 64;
  settled_ = false;
}

void Activity::settle() {
  if (settled_) return;
  for (std::size_t word = 0; word < stale_.size(); ++word) {
    while (stale_[word] != 0) {
      const auto id =
          static_cast<NodeId>(64 * word + static_cast<std::size_t>(__builtin_ctzll(stale_[word])));
      stale_[word] &= stale_[word] - 1;
      evaluate(id);
    }
  }
  settled_ = true;
}

inline void Activity::evaluate(NodeId id) {
  const Node& node = graph_.nodes[id];
  const Literal* inputs = &graph_.inputs[node.first_input];
  if (node.kind < Node::Kind::and_gate) return evaluate_wiring(id, node, inputs);
  if (node.kind == Node::Kind::table) return evaluate_table(id, node, inputs);
  if (node.kind == Node::Kind::module) return evaluate_module(id, node, inputs);
  const Level a = at(inputs[0]);
  const Level b = at(inputs[1]);
  const float race = node.has_early_inputs ? 0 : race_;
  if (node.kind == Node::Kind::xor_gate) {
    const unsigned racing = a.flips & b.flips;
    return change(id, a.value ^ b.value,
                  passed_ * merged(a.glitches, b.glitches) + 2 * race * share(racing));
  }
  if (node.kind == Node::Kind::and_gate) {
    // Of a rise and a fall, the rise comes first half the time.
    const unsigned racing = a.flips & b.flips & (a.value ^ b.value);
    return change(id, a.value & b.value,
                  passed_ * merged(a.glitches * share(b.value), b.glitches * share(a.value)) +
                      race * share(racing));
  }
  // A select that changes is later than the data, so the old choice's new value shows for a while.
  const Level c = at(inputs[2]);
  const Level chosen = a.value != 0 ? b : c;
  const unsigned differ = b.value ^ c.value;
  const unsigned racing = a.flips & (a.value != 0 ? c : b).flips & differ;
  change(id, chosen.value,
         passed_ * merged(chosen.glitches, a.glitches * share(differ)) + 2 * race_ * share(racing));
}

void Activity::evaluate_wiring(NodeId id, const Node& node, const Literal* inputs) {
  if (node.kind == Node::Kind::bit) {
    const Level whole = at(inputs[0]);
    return change(id, filled(whole.value >> node.detail), whole.glitches);
  }
  unsigned value = 0;
  float glitches = 0;
  for (unsigned bit = 0; bit < 8; ++bit) {
    const Level each = at(inputs[bit]);
    value |= each.value & 1U << bit;
    glitches += each.glitches / 8;
  }
  change(id, value, glitches);
}

void Activity::evaluate_table(NodeId id, const Node& node, const Literal* inputs) {
  unsigned index = 0;
  float glitches = 0;
  for (unsigned bit = 0; bit < node.input_count; ++bit) {
    const Level each = at(inputs[bit]);
    index |= each.value & 1U << bit;
    glitches = std::max(glitches, each.glitches);
  }
  change(id, filled(node.detail >> ((1U << node.input_count) - 1 - index)), passed_ * glitches / 2);
}

/// A module works as hard as its busiest port makes it.
void Activity::evaluate_module(NodeId id, const Node& node, const Literal* inputs) {
  std::uint64_t hash = node.detail;
  float news = 0;
  float glitches = 0;
  for (const Literal* input = inputs; input != inputs + node.input_count; ++input) {
    float flips = 0;
    float port_glitches = 0;
    float count = 0;
    int bits = 0;
    for (; *input != 0; ++input, ++count) {
      const Level each = levels_[*input / 2];
      hash = stirred(hash + each.value + 1);
      flips += share(each.flips);
      port_glitches += each.glitches;
      bits += graph_.nodes[*input / 2].width;
    }
    if (flips > 0) news = std::max(news, bits <= kMixedPortBits ? 1 : 2 * flips / count);
    if (port_glitches > 0) glitches = std::max(glitches, port_glitches / count);
  }
  // Glitches on an input that ends as it began set off the module's own, as a new input does.
  const float work = std::max(news, std::min(news + 2 * glitches, 1.0F));
  const float further = glitches - (work - news) / 2;

  const WholeModule& module = graph_.modules[node.detail];
  const GlitchLaw& law = prices_.glitches;
  const float own = static_cast<float>(prices_.modules[module.price].glitches) * module.depth;
  transitions_[id] += work + static_cast<float>(law.inside) * further / ((1 + own) / 2);
  const auto growth = static_cast<float>(law.own_growth * own + law.depth_growth * module.depth);
  const float given = own * work + glitches + growth * further / (further + 1);
  for (NodeId output = id + 1; output <= id + module.outputs; ++output) {
    hash = stirred(hash + 1);
    change(output, noise_for(graph_.nodes[output], hash), given);
  }
}

Tally Activity::take_tally() {
  const std::size_t columns = prices_.columns();
  Tally tally(graph_.accounts.size() * columns);
  for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
    const Node& node = graph_.nodes[id];
    if (node.kind < Node::Kind::and_gate) continue;
    double* account = &tally[node.account * columns];
    if (node.kind == Node::Kind::module) {
      account[kItems.size() + graph_.modules[node.detail].price] += node.bits * transitions_[id];
      continue;
    }
    const Item input = node.kind == Node::Kind::xor_gate   ? kXorInput
                       : node.kind == Node::Kind::and_gate ? kGateInput
                                                           : kMuxInput;
    float on_inputs = 0;
    for (std::uint32_t i = 0; i < node.input_count; ++i)
      on_inputs += transitions_[graph_.inputs[node.first_input + i] / 2];
    account[input] += node.bits * on_inputs;
    account[input + 1] += node.bits * transitions_[id];
  }
  for (std::size_t number = 0; number < graph_.banks.size(); ++number) {
    const Bank& bank = graph_.banks[number];
    const auto clocked = static_cast<double>(bank.is_gated ? bank_loads_[number] : cycles_);
    for (const auto& [id, next] : bank.flip_flops) {
      const Node& node = graph_.nodes[id];
      double* account = &tally[node.account * columns];
      account[kClockBit] += node.bits * clocked;
      account[bank.is_gated ? kGatedInput : kRegisterInput] += node.bits * transitions_[next / 2];
      account[kRegisterOutput] += node.bits * transitions_[id];
    }
    const Node& first = graph_.nodes[bank.flip_flops.front().first];
    if (bank.is_gated)
      tally[first.account * columns + kClockGate] +=
          first.bits / first.width * static_cast<double>(cycles_);
  }
  std::fill(transitions_.begin(), transitions_.end(), 0);
  std::fill(bank_loads_.begin(), bank_loads_.end(), 0);
  cycles_ = 0;
  return tally;
}

}  // namespace aessim::energy
