#include "models/cost/lut_mapper.h"

#include <algorithm>
#include <array>
#include <limits>
#include <tuple>

#include "models/cost/structure_cache.h"

namespace aessim::cost {
namespace {

/// How many of the shallowest cuts of a gate are kept, beside its cheapest.
constexpr std::size_t kCutsKept = 4;
/// The carry passes a LUT's worth of bits in this share of a LUT's time, on wires of its own.
constexpr float kCarryLevel = 0.3F;
/// Logic whose levels in one region, times a LUT's inputs, are more than this is a chain. Synthesis
/// may restructure it, so that on average each further level takes only a share of its time.
constexpr int kPlainDepth = 24;
constexpr float kRestructuredLevel = 0.7F;
constexpr std::size_t kCachedRegionBytes = std::size_t{8} << 20;
constexpr int kUnconstrained = std::numeric_limits<int>::max() / 2;

/// The gates that a piece of logic starts from, in rising order.
struct Cut {
  std::uint8_t size = 0;
  std::array<GateId, 6> leaves{};

  [[nodiscard]] const GateId* begin() const { return leaves.data(); }
  [[nodiscard]] const GateId* end() const { return leaves.data() + size; }
};

struct Candidate {
  Cut cut;
  int depth = 0;
  /// Its own LUTs, and its share of those that it reads.
  float flow = 0;
};

struct Node {
  netlist::Literals inputs;
  int width = 1;
  std::uint32_t first = 0;  ///< Its candidates.
  std::uint32_t count = 0;
  Candidate best;
  /// Whether something other than its region's logic reads it, so that it must be a LUT's output.
  bool pinned = false;
  int readers = 0;
  int least_depth = 0;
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

/// A region's logic, apart from its module. Its own gates are numbered from 0, and what they read
/// from outside follows. After the LUT's size and the number of gates, the structure has for each
/// gate a word with its width, whether it is pinned and its number of inputs, and then those.
class Region {
 public:
  static constexpr int kWidthPlace = 16;
  static constexpr int kPinnedPlace = 8;

  Region(const netlist::ModuleGates& graph, const std::vector<std::uint8_t>& pinned)
      : graph_(graph), pinned_(pinned), numbers_(graph.gates.size(), kUnnumbered) {}

  void describe(const std::vector<GateId>& logic, int lut_inputs) {
    for (const GateId id : gates) numbers_[id] = kUnnumbered;
    gates = logic;
    for (GateId number = 0; number < logic.size(); ++number) numbers_[logic[number]] = number;
    structure = {static_cast<std::uint32_t>(lut_inputs), static_cast<std::uint32_t>(logic.size())};
    for (const GateId id : logic) {
      const netlist::Gate& gate = graph_.gates[id];
      structure.push_back(std::uint32_t{gate.width} << kWidthPlace |
                          std::uint32_t{pinned_[id]} << kPinnedPlace | gate.input_count);
      for (const Literal input : graph_.inputs_of(gate)) {
        GateId& number = numbers_[input / 2];
        if (number == kUnnumbered) {
          number = static_cast<GateId>(gates.size());
          gates.push_back(input / 2);
        }
        structure.push_back(number);
      }
    }
  }

  Structure structure;
  /// For each number, the module's gate.
  std::vector<GateId> gates;

 private:
  static constexpr GateId kUnnumbered = ~GateId{0};

  const netlist::ModuleGates& graph_;
  const std::vector<std::uint8_t>& pinned_;
  std::vector<GateId> numbers_;
};

class LutMapper {
 public:
  explicit LutMapper(const Structure& region)
      : lut_inputs_(static_cast<int>(region[0])), count_(region[1]), nodes_(count_) {
    const std::uint32_t* word = region.data() + 2;
    for (GateId id = 0; id < count_; word += 1 + nodes_[id++].inputs.size) {
      Node& node = nodes_[id];
      node.inputs = {word + 1, *word & 0xff};
      node.pinned = (*word >> Region::kPinnedPlace & 1) != 0;
      node.width = static_cast<int>(*word >> Region::kWidthPlace);
      for (const GateId input : node.inputs) {
        if (!is_inside(input)) continue;
        nodes_[input].expected_readers += 1;
        if (deep_.empty() || deep_.back() != id) deep_.push_back(id);
      }
    }
    candidates_.reserve(3 * nodes_.size());
  }

  /// Its inputs are the region's numbers.
  LogicCells map() {
    for (GateId id = 0; id < count_; ++id) {
      find_cuts(id);
      nodes_[id].least_depth = nodes_[id].best.depth;
    }
    cover();
    for (const GateId id : deep_) choose_by_flow(id);
    cover();
    for (const GateId id : deep_) choose_by_area(id);
    cover();
    LogicCells luts{std::vector<LogicCells::Cell>(count_), {}};
    for (GateId id = 0; id < count_; ++id) {
      const Cut& cut = nodes_[id].best.cut;
      if (nodes_[id].readers == 0) continue;
      luts.cells[id] = {static_cast<std::uint32_t>(luts.inputs.size()), cut.size};
      luts.inputs.insert(luts.inputs.end(), cut.begin(), cut.end());
    }
    add_delays(luts);
    return luts;
  }

 private:
  /// Whether it is logic that the region's LUTs can take in.
  [[nodiscard]] bool is_inside(GateId id) const { return id < count_; }

  /// A flow that minds only its region's deepest path may spend the levels that an output has to
  /// spare. A LUT of two or three inputs gains nothing by being split.
  void add_delays(LogicCells& luts) const {
    int deepest = 0;
    for (const Node& node : nodes_) deepest = std::max(deepest, node.pinned ? node.least_depth : 0);
    for (GateId id = 0; id < count_; ++id) {
      const Node& node = nodes_[id];
      if (node.least_depth * lut_inputs_ > kPlainDepth) luts.cells[id].levels = kRestructuredLevel;
      if (node.pinned && node.readers == 1 && node.best.cut.size > 3 && node.least_depth < deepest)
        luts.cells[id].slack = 1;
    }
  }

  void rate(GateId id, Candidate& candidate) const {
    candidate.depth = 1;
    candidate.flow = static_cast<float>(nodes_[id].width);
    for (const GateId leaf : candidate.cut) {
      if (!is_inside(leaf)) continue;
      const Node& node = nodes_[leaf];
      candidate.depth = std::max(candidate.depth, node.best.depth + 1);
      if (!node.pinned) candidate.flow += node.best.flow / node.expected_readers;
    }
  }

  /// Adds every cut that extends `so_far` over the gate's inputs from `input` on.
  void extend(GateId id, std::size_t input, const Cut& so_far) {
    const netlist::Literals inputs = nodes_[id].inputs;
    if (input == inputs.size) return rate(id, found_.emplace_back(Candidate{so_far}));
    const GateId source = inputs[input];
    Cut wider;
    if (merge(so_far, {1, {source}}, lut_inputs_, wider)) extend(id, input + 1, wider);
    if (!is_inside(source)) return;
    const Node& node = nodes_[source];
    for (std::uint32_t i = 0; i < node.count; ++i) {
      if (merge(so_far, candidates_[node.first + i].cut, lut_inputs_, wider))
        extend(id, input + 1, wider);
    }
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
    for (Node& node : nodes_) {
      node.readers = node.pinned ? 1 : 0;
      node.required = node.pinned ? node.least_depth : kUnconstrained;
    }
    for (auto id = deep_.rbegin(); id != deep_.rend(); ++id) {
      const Node& node = nodes_[*id];
      if (node.readers == 0) continue;
      for (const GateId leaf : node.best.cut) {
        if (!is_inside(leaf)) continue;
        ++nodes_[leaf].readers;
        nodes_[leaf].required = std::min(nodes_[leaf].required, node.required - 1);
      }
    }
    for (Node& node : nodes_) {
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
    int luts = nodes_[id].width;
    for (const GateId leaf : cut) {
      if (!is_inside(leaf)) continue;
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

  int lut_inputs_;
  GateId count_;
  std::vector<Node> nodes_;
  /// The logic that reads other logic of the region. The rest has only one cut.
  std::vector<GateId> deep_;
  std::vector<Candidate> candidates_;
  std::vector<Candidate> found_;
};

/// Speeds up each LUT of an adder that takes the carry from another.
void use_carry_chains(const netlist::Module& module, const netlist::ModuleGates& graph,
                      LogicCells& luts) {
  for (GateId id = 0; id < graph.gates.size(); ++id) {
    const netlist::CellId adder = graph.gates[id].origin;
    if (luts.cells[id].input_count == 0 || module.cells[adder].op != netlist::Op::add) continue;
    for (const Literal input : luts.inputs_of(id)) {
      if (graph.gates[input / 2].origin == adder) luts.cells[id].levels = kCarryLevel;
    }
  }
}

}  // namespace

LogicCells map_to_luts(const netlist::Module& module, const netlist::ModuleGates& graph,
                       int lut_inputs) {
  static StructureCache<LogicCells> mapped(kCachedRegionBytes);
  std::vector<std::uint8_t> pinned(graph.gates.size());
  std::vector<std::vector<GateId>> regions;
  for (GateId id = 0; id < graph.gates.size(); ++id) {
    if (!graph.live[id]) continue;
    const netlist::Gate& gate = graph.gates[id];
    for (const Literal input : graph.inputs_of(gate)) {
      if (!gate.is_logic() || graph.gates[input / 2].region != gate.region) pinned[input / 2] = 1;
    }
    if (!gate.is_logic()) continue;
    if (gate.region >= regions.size()) regions.resize(std::size_t{gate.region} + 1);
    regions[gate.region].push_back(id);
  }
  for (const netlist::CellId cell : graph.sinks) {
    for (const Literal literal : graph.of_cell(cell)) pinned[literal / 2] = 1;
  }

  LogicCells all{std::vector<LogicCells::Cell>(graph.gates.size()), {}};
  all.inputs.reserve(graph.inputs.size());
  Region region(graph, pinned);
  for (const std::vector<GateId>& logic : regions) {
    if (logic.empty()) continue;
    region.describe(logic, lut_inputs);
    const auto luts =
        mapped.get(region.structure, [&] { return LutMapper(region.structure).map(); });
    for (GateId number = 0; number < logic.size(); ++number) {
      const auto first = static_cast<std::uint32_t>(all.inputs.size());
      (all.cells[logic[number]] = luts->cells[number]).first_input = first;
      for (const GateId leaf : luts->inputs_of(number))
        all.inputs.push_back(2 * region.gates[leaf]);
      // Their order settles ties between paths, and so must not depend on the region's numbers.
      std::sort(all.inputs.begin() + first, all.inputs.end());
    }
  }
  use_carry_chains(module, graph, all);
  return all;
}

}  // namespace aessim::cost
