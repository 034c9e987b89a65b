#include "models/cost/lut_mapper.h"

#include <algorithm>
#include <limits>
#include <tuple>

namespace aessim::cost {
namespace {

/// How many of the shallowest cuts of a gate are kept, beside its cheapest.
constexpr std::size_t kCutsKept = 4;
/// Beyond this many levels, tools tend to spend about two for each that is needed.
constexpr int kDeepLevel = 5;
/// Logic deeper than this is a chain of handshakes, which they turn into a tree.
constexpr int kRestructuredLevel = 7;
constexpr std::uint8_t kNoLogic = 255;
constexpr int kUnconstrained = std::numeric_limits<int>::max() / 2;

struct Candidate {
  Cut cut;
  int depth = 0;
  /// Its own LUTs, and its share of those that it reads.
  float flow = 0;
};

struct Node {
  std::uint32_t first = 0;  ///< Its candidates.
  std::uint32_t count = 0;
  Candidate best;
  /// Whether something other than its region's logic reads it, so that it must be a LUT's output.
  bool pinned = false;
  int readers = 0;
  int required = kUnconstrained;
  float expected_readers = 0;
};

bool merge(const Cut& a, const Cut& b, int most, Cut& both) {
  const GateId* x = a.begin();
  const GateId* y = b.begin();
  for (both.size = 0; x != a.end() || y != b.end();) {
    if (both.size == most) return false;
    const GateId next = y == b.end() || (x != a.end() && *x <= *y) ? *x : *y;
    if (x != a.end() && *x == next) ++x;
    if (y != b.end() && *y == next) ++y;
    both.leaves[both.size++] = next;
  }
  return true;
}

class LutMapper {
 public:
  LutMapper(const GateGraph& graph, int lut_inputs)
      : graph_(graph), lut_inputs_(lut_inputs), nodes_(graph.gates.size()) {
    domains_.reserve(nodes_.size());
    for (const Gate& gate : graph.gates)
      domains_.push_back(gate.is_logic() ? gate.region : kNoLogic);
    for (GateId id = 0; id < nodes_.size(); ++id) {
      if (!graph.live[id]) continue;
      const Gate& gate = graph.gates[id];
      if (gate.is_logic()) logic_.push_back(id);
      const auto is_logic = [&](Literal input) { return is_inside(input / 2, id); };
      if (gate.is_logic() &&
          std::any_of(gate.inputs.begin(), gate.inputs.begin() + gate.input_count, is_logic))
        deep_.push_back(id);
      for (std::size_t i = 0; i < gate.input_count; ++i) {
        const GateId input = gate.inputs[i] / 2;
        nodes_[input].expected_readers += 1;
        if (!gate.is_logic() || !is_inside(input, id)) nodes_[input].pinned = true;
      }
    }
    for (const netlist::CellId cell : graph.sinks) {
      graph.each_gate_of(cell, [this](GateId id) { nodes_[id].pinned = true; });
    }
    candidates_.reserve(3 * logic_.size());
  }

  std::vector<Cut> map() {
    auto next_deep = deep_.begin();
    for (const GateId id : logic_) {
      next_deep != deep_.end() && *next_deep == id ? find_cuts(*next_deep++) : take_own_inputs(id);
      const Node& node = nodes_[id];
      if (node.pinned) depth_of(id) = std::max(depth_of(id), node.best.depth);
    }
    cover();
    for (const GateId id : deep_) choose_by_flow(id);
    cover();
    for (const GateId id : deep_) choose_by_area(id);
    cover();
    std::vector<Cut> cuts(nodes_.size());
    for (const GateId id : logic_) {
      if (nodes_[id].readers > 0) cuts[id] = nodes_[id].best.cut;
    }
    return cuts;
  }

 private:
  int& depth_of(GateId id) { return depths_[graph_.gates[id].region]; }

  /// Whether `input` is logic that the LUTs of `reader` can take in.
  [[nodiscard]] bool is_inside(GateId input, GateId reader) const {
    return domains_[input] == domains_[reader];
  }

  void rate(GateId id, Candidate& candidate) const {
    candidate.depth = 1;
    candidate.flow = graph_.gates[id].width;
    for (const GateId leaf : candidate.cut) {
      if (!is_inside(leaf, id)) continue;
      const Node& node = nodes_[leaf];
      candidate.depth = std::max(candidate.depth, node.best.depth + 1);
      if (!node.pinned) candidate.flow += node.best.flow / node.expected_readers;
    }
  }

  /// Adds every cut that extends `so_far` over the gate's inputs from `input` on.
  void extend(GateId id, std::size_t input, const Cut& so_far) {
    const Gate& gate = graph_.gates[id];
    if (input == gate.input_count) return rate(id, found_.emplace_back(Candidate{so_far}));
    const GateId source = gate.inputs[input] / 2;
    Cut wider;
    if (merge(so_far, {1, {source}}, lut_inputs_, wider)) extend(id, input + 1, wider);
    if (!is_inside(source, id)) return;
    const Node& node = nodes_[source];
    for (std::uint32_t i = 0; i < node.count; ++i) {
      if (merge(so_far, candidates_[node.first + i].cut, lut_inputs_, wider))
        extend(id, input + 1, wider);
    }
  }

  void take_own_inputs(GateId id) {
    const Gate& gate = graph_.gates[id];
    Candidate own{{}, 1, static_cast<float>(gate.width)};
    GateId* leaves = own.cut.leaves.data();
    for (std::size_t i = 0; i < gate.input_count; ++i) leaves[i] = gate.inputs[i] / 2;
    std::sort(leaves, leaves + gate.input_count);
    own.cut.size =
        static_cast<std::uint8_t>(std::unique(leaves, leaves + gate.input_count) - leaves);
    nodes_[id].first = static_cast<std::uint32_t>(candidates_.size());
    nodes_[id].count = 1;
    nodes_[id].best = candidates_.emplace_back(own);
  }

  void find_cuts(GateId id) {
    found_.clear();
    extend(id, 0, {});
    std::sort(found_.begin(), found_.end(), [](const Candidate& a, const Candidate& b) {
      return std::tie(a.depth, a.flow, a.cut.size) < std::tie(b.depth, b.flow, b.cut.size);
    });
    if (found_.size() > kCutsKept + 1) {
      found_[kCutsKept] = *std::min_element(
          found_.begin() + kCutsKept, found_.end(), [](const Candidate& a, const Candidate& b) {
            return std::tie(a.flow, a.cut.size) < std::tie(b.flow, b.cut.size);
          });
      found_.resize(kCutsKept + 1);
    }
    Node& node = nodes_[id];
    node.first = static_cast<std::uint32_t>(candidates_.size());
    node.count = static_cast<std::uint32_t>(found_.size());
    node.best = found_.front();
    candidates_.insert(candidates_.end(), found_.begin(), found_.end());
  }

  /// Finds the LUTs that the chosen cuts need, and how deep each may be.
  void cover() {
    for (const GateId id : logic_) {
      Node& node = nodes_[id];
      node.readers = node.pinned ? 1 : 0;
      node.required = node.pinned ? depth_of(id) : kUnconstrained;
    }
    for (auto id = deep_.rbegin(); id != deep_.rend(); ++id) {
      const Node& node = nodes_[*id];
      if (node.readers == 0) continue;
      for (const GateId leaf : node.best.cut) {
        if (!is_inside(leaf, *id)) continue;
        ++nodes_[leaf].readers;
        nodes_[leaf].required = std::min(nodes_[leaf].required, node.required - 1);
      }
    }
    for (const GateId id : logic_) {
      Node& node = nodes_[id];
      node.expected_readers =
          std::max(1.0F, (node.expected_readers + 2.0F * static_cast<float>(node.readers)) / 3);
    }
  }

  /// Takes the cheapest candidate that is shallow enough.
  template <typename Cost>
  void choose(GateId id, const Cost& cost_of) {
    Node& node = nodes_[id];
    rate(id, node.best);
    if (node.count == 1) return;
    float least = cost_of(node.best);
    for (std::uint32_t i = 0; i < node.count; ++i) {
      Candidate& candidate = candidates_[node.first + i];
      rate(id, candidate);
      if (candidate.depth > node.required) continue;
      const float cost = cost_of(candidate);
      if (std::tie(cost, candidate.depth) >= std::tie(least, node.best.depth)) continue;
      least = cost;
      node.best = candidate;
    }
  }

  void choose_by_flow(GateId id) {
    choose(id, [](const Candidate& candidate) { return candidate.flow; });
  }

  /// Adds a reader to a cut's leaves, or takes one away, and counts the LUTs that come or go.
  int add_readers(GateId id, const Cut& cut, int change) {
    int luts = graph_.gates[id].width;
    for (const GateId leaf : cut) {
      if (!is_inside(leaf, id)) continue;
      nodes_[leaf].readers += change;
      if (nodes_[leaf].readers == (change > 0 ? 1 : 0))
        luts += add_readers(leaf, nodes_[leaf].best.cut, change);
    }
    return luts;
  }

  void choose_by_area(GateId id) {
    const bool used = nodes_[id].readers > 0;
    if (used) add_readers(id, nodes_[id].best.cut, -1);
    choose(id, [&](const Candidate& candidate) {
      add_readers(id, candidate.cut, 1);
      return static_cast<float>(add_readers(id, candidate.cut, -1));
    });
    if (used) add_readers(id, nodes_[id].best.cut, 1);
  }

  const GateGraph& graph_;
  int lut_inputs_;
  std::vector<Node> nodes_;
  std::vector<std::uint8_t> domains_;  ///< For each gate, its region if it is logic.
  std::vector<GateId> logic_;
  /// The logic that reads other logic of its region. The rest has only one cut.
  std::vector<GateId> deep_;
  std::array<int, 256> depths_{};  ///< For each region.
  std::vector<Candidate> candidates_;
  std::vector<Candidate> found_;
};

}  // namespace

std::vector<Cut> map_to_luts(const GateGraph& graph, int lut_inputs) {
  return LutMapper(graph, lut_inputs).map();
}

std::vector<LutDelay> likely_delays(const GateGraph& graph, const std::vector<Cut>& cuts) {
  std::vector<int> levels(cuts.size());
  std::vector<bool> is_read(cuts.size());
  std::array<int, 256> deepest{};
  for (GateId id = 0; id < cuts.size(); ++id) {
    const std::uint8_t region = graph.gates[id].region;
    for (const GateId leaf : cuts[id]) {
      const bool inside = graph.gates[leaf].region == region;
      levels[id] = std::max(levels[id], 1 + (inside ? levels[leaf] : 0));
      if (inside) is_read[leaf] = true;
    }
    deepest[region] = std::max(deepest[region], levels[id]);
  }
  std::vector<LutDelay> delays(cuts.size());
  for (GateId id = 0; id < cuts.size(); ++id) {
    // A LUT of two or three inputs gains nothing by being split.
    const bool can_split = cuts[id].size > 3 && !is_read[id];
    if (levels[id] > kRestructuredLevel) {
      delays[id].luts = 0;
    } else if (levels[id] > kDeepLevel) {
      delays[id].slack = 3;
    } else if (can_split && levels[id] < deepest[graph.gates[id].region]) {
      delays[id].slack = 1;
    }
  }
  return delays;
}

}  // namespace aessim::cost
