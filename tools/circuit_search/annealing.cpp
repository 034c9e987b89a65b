#include "tools/circuit_search/annealing.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <cstring>
#include <optional>
#include <random>

namespace aessim::search {
namespace {

using namespace circuits::found;

/// A net's value for each byte, or in a linear circuit for each single input.
using Truth = std::bitset<256>;

constexpr int kTries = 12;
/// What each level beyond the limit counts for, at each output.
constexpr int kAreaOfALevel = 6;

Truth choice(const Truth& select, const Truth& high, const Truth& low) {
  return (select & high) | (~select & low);
}

std::vector<int> depths_of(const GateList& circuit) {
  std::vector<int> depths(circuit.inputs);
  depths.reserve(circuit.inputs + circuit.gates.size());
  for (const Gate& gate : circuit.gates) {
    int latest = 0;
    for (std::size_t i = 0; i < gate.inputs(); ++i) latest = std::max(latest, depths[gate.from[i]]);
    depths.push_back(latest + 1);
  }
  return depths;
}

/// In order, and without the gates that no output needs. Readers of `old` read `fresh` instead.
GateList swept(const GateList& circuit, Net old = 0, Net fresh = 0) {
  constexpr Net kUnplaced = 0xffff;
  GateList kept{circuit.inputs, {}, {}};
  kept.gates.reserve(circuit.gates.size() + 2);
  std::vector<Net> places(circuit.gates.size(), kUnplaced);
  const auto place = [&](const auto& self, Net net) -> Net {
    if (net == old) net = fresh;
    if (net < circuit.inputs) return net;
    Net& placed = places[net - circuit.inputs];
    if (placed != kUnplaced) return placed;
    Gate gate = circuit.gates[net - circuit.inputs];
    for (std::size_t i = 0; i < gate.inputs(); ++i) gate.from[i] = self(self, gate.from[i]);
    kept.gates.push_back(gate);
    return placed = static_cast<Net>(kept.inputs + kept.gates.size() - 1);
  };
  for (const Net output : circuit.outputs) kept.outputs.push_back(place(place, output));
  return kept;
}

class Walk {
 public:
  Walk(const GateList& first, const Annealing& annealing)
      : most_depth_(annealing.most_depth), is_linear_(first.inputs > 8), random_(annealing.seed) {
    truths_.resize(first.inputs);
    for (std::size_t input = 0; input < first.inputs; ++input) {
      for (std::size_t row = 0; row < Truth().size(); ++row)
        truths_[input][row] = is_linear_ ? row == input : (row >> input & 1) != 0;
    }
    go_to(swept(first));
    best = circuit_;
  }

  void move(double temperature) {
    const auto net = static_cast<Net>(circuit_.inputs + below(circuit_.gates.size()));
    const Truth matters = open_up(net);
    const std::size_t gates = circuit_.gates.size();
    // Most tries find nothing. The last may well find the gate that is there.
    for (int tries = kTries; tries >= 0; --tries) {
      const std::optional<Net> fresh =
          tries == 0 ? made(truths_[net], matters) : made_in_two(truths_[net], matters);
      if (!fresh) continue;
      GateList next = swept(circuit_, net, *fresh);
      circuit_.gates.resize(gates);
      const double chance = std::exp((cost_ - cost_of(next)) / temperature);
      if (static_cast<double>(below(1 << 24)) >= chance * (1 << 24)) continue;
      go_to(std::move(next));
      if (cost_ == area_of(circuit_) && cost_ < cost_of(best)) best = circuit_;
      return;
    }
  }

  GateList best;

 private:
  /// The same on every platform, unlike the standard distributions.
  std::size_t below(std::size_t limit) { return random_() % limit; }

  [[nodiscard]] int cost_of(const GateList& circuit) const {
    const std::vector<int> depths = depths_of(circuit);
    int cost = area_of(circuit);
    for (const Net output : circuit.outputs)
      cost += kAreaOfALevel * std::max(depths[output] - most_depth_, 0);
    return cost;
  }

  void go_to(GateList next) {
    circuit_ = std::move(next);
    cost_ = cost_of(circuit_);
    truths_.resize(circuit_.inputs);
    for (const Gate& gate : circuit_.gates) truths_.push_back(gate.of(truths_, choice));
  }

  /// Lists the nets that do not depend on this one, and returns where an output does.
  Truth open_up(Net net) {
    flipped_ = truths_;
    flipped_[net].flip();
    follows_.assign(truths_.size(), 0);
    follows_[net] = 1;
    usable_.clear();
    for (Net other = 0; other < truths_.size(); ++other) {
      if (other > net) {
        const Gate& gate = circuit_.gates[other - circuit_.inputs];
        for (std::size_t i = 0; i < gate.inputs(); ++i) follows_[other] |= follows_[gate.from[i]];
        if (follows_[other] != 0) flipped_[other] = gate.of(flipped_, choice);
      }
      if (follows_[other] != 0) continue;
      usable_.push_back(other);
      std::swap(usable_.back(), usable_[below(usable_.size())]);
    }
    Truth matters;
    for (const Net output : circuit_.outputs) matters |= flipped_[output] ^ truths_[output];
    return matters;
  }

  Net add(int kind, Net a, Net b, Net c = 0) {
    circuit_.gates.push_back({static_cast<GateKind>(kind), {a, b, c}});
    return static_cast<Net>(circuit_.inputs + circuit_.gates.size() - 1);
  }

  /// Equal for values that are equal, or opposite, wherever it matters.
  static std::size_t slot_of(const Truth& value, const Truth& matters, std::size_t first_row) {
    const Truth plain = (value[first_row] ? ~value : value) & matters;
    std::array<std::uint64_t, 4> words{};
    std::memcpy(words.data(), &plain, sizeof words);
    std::uint64_t hash = 0;
    for (const std::uint64_t word : words) hash = (hash + word) * 0x9e3779b97f4a7c15;
    return hash >> (64 - kSlotBits);
  }

  std::optional<Net> as_xor(const Truth& wanted, const Truth& matters) {
    std::size_t row = 0;
    while (row + 1 < matters.size() && !matters[row]) ++row;
    std::array<Net, 1 << kSlotBits> seen{};
    for (const Net a : usable_) {
      const Net b = seen[slot_of(truths_[a] ^ wanted, matters, row)];
      const Truth wrong = (truths_[a] ^ truths_[b] ^ wanted) & matters;
      if (wrong.none() || wrong == matters) return add(wrong.none() ? kXor : kXnor, a, b);
      seen[slot_of(truths_[a], matters, row)] = a;
    }
    return std::nullopt;
  }

  /// Where an input of this kind of gate settles its output.
  [[nodiscard]] Truth settles(int kind, Net input) const {
    return kind < kOr ? ~truths_[input] : truths_[input];
  }

  /// The nets that could be an input of such a gate.
  void list_inputs(int kind, const Truth& wanted, const Truth& matters) {
    const Truth unsettled = (kind == kAnd || kind == kNor ? wanted : ~wanted) & matters;
    listed_.clear();
    for (const Net net : usable_) {
      if ((settles(kind, net) & unsettled).none()) listed_.push_back(net);
    }
  }

  std::optional<Net> as_and_or(int kind, const Truth& wanted, const Truth& matters) {
    list_inputs(kind, wanted, matters);
    const Truth settled = (kind == kAnd || kind == kNor ? ~wanted : wanted) & matters;
    for (auto a = listed_.begin(); a != listed_.end(); ++a) {
      for (auto b = listed_.begin(); b <= a; ++b) {
        if (((settles(kind, *a) | settles(kind, *b)) & matters) == settled)
          return add(kind, *a, *b);
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Net> existing(const Truth& wanted, const Truth& matters) const {
    for (const Net net : usable_) {
      if (((truths_[net] ^ wanted) & matters).none()) return net;
    }
    return std::nullopt;
  }

  /// With `in_two`, one of its ways may be a new gate.
  std::optional<Net> as_mux(const Truth& wanted, const Truth& matters, bool in_two) {
    const Net select = usable_[below(usable_.size())];
    const int kind = below(2) == 0 ? kMux : kNmux;
    const Truth chosen = kind == kMux ? wanted : ~wanted;
    std::optional<Net> high = existing(chosen, matters & truths_[select]);
    std::optional<Net> low = existing(chosen, matters & ~truths_[select]);
    if (in_two && high && !low) low = made(chosen, matters & ~truths_[select]);
    if (in_two && low && !high) high = made(chosen, matters & truths_[select]);
    return high && low ? std::optional(add(kind, select, *high, *low)) : std::nullopt;
  }

  /// From one new gate at most.
  std::optional<Net> made(const Truth& wanted, const Truth& matters) {
    std::optional<Net> net = existing(wanted, matters);
    for (int kind = kAnd; kind < kMux && !net && !is_linear_; ++kind)
      net = as_and_or(kind, wanted, matters);
    if (!net) net = as_xor(wanted, matters);
    return net || is_linear_ ? net : as_mux(wanted, matters, false);
  }

  std::optional<Net> made_in_two(const Truth& wanted, const Truth& matters) {
    const int kind = is_linear_ || below(2) == 0 ? kXor : static_cast<int>(below(kNmux + 1));
    if (kind >= kMux) return as_mux(wanted, matters, true);
    const Truth plain = kind % 2 == 0 ? wanted : ~wanted;
    if (kind >= kAnd) list_inputs(kind, wanted, matters);
    const std::vector<Net>& firsts = kind >= kAnd ? listed_ : usable_;
    if (firsts.empty()) return std::nullopt;
    const Net a = firsts[below(firsts.size())];
    const std::optional<Net> b =
        kind >= kAnd ? made(plain, matters & ~settles(kind, a)) : made(plain ^ truths_[a], matters);
    return b ? std::optional(add(kind, a, *b)) : std::nullopt;
  }

  static constexpr int kSlotBits = 10;

  int most_depth_;
  bool is_linear_;
  std::mt19937 random_;
  GateList circuit_;
  int cost_ = 0;
  std::vector<Truth> truths_;
  std::vector<Truth> flipped_;
  std::vector<std::uint8_t> follows_;
  std::vector<Net> usable_;  ///< In a random order.
  std::vector<Net> listed_;
};

}  // namespace

int area_of(const GateList& circuit) {
  constexpr std::array kAreas{7, 7, 5, 4, 5, 4, 7, 6};
  int area = 0;
  for (const Gate& gate : circuit.gates) area += kAreas[gate.kind];
  return area;
}

int depth_of(const GateList& circuit) {
  const std::vector<int> depths = depths_of(circuit);
  return *std::max_element(depths.begin(), depths.end());
}

GateList annealed(const GateList& first, const Annealing& annealing) {
  Walk walk(first, annealing);
  for (std::uint64_t move = 0; move < annealing.moves; ++move) {
    const double cooled = static_cast<double>(move) / static_cast<double>(annealing.moves);
    walk.move(annealing.hot + (annealing.cold - annealing.hot) * cooled);
  }
  return walk.best;
}

}  // namespace aessim::search
