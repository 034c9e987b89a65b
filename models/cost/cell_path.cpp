// Among standard cells, a net's buffers are a tree with its most urgent readers nearest the root.
// If each doubling takes f, and reader i has d(i) still to go, the best tree needs
// f * log2(sum of 2^(d(i) / f)). That holds across modules too, so the design is timed backwards.

#include <cmath>
#include <limits>
#include <utility>

#include "models/cost/placed_design.h"

namespace aessim::cost {
namespace {

/// What a gate with too many loads is left with beyond one: the roots of its buffers.
constexpr double kLoadOfBuffers = 2;
/// An XOR slows with its loads about twice as much as other gates do.
constexpr double kWeaknessOfXor = 2;
constexpr double kNever = -std::numeric_limits<double>::infinity();

/// The loads beyond one that each of a node's gates drives by itself.
Amount load_on(const PlacedNode& node) {
  const double loads = node.delay().loads;
  const bool is_xor =
      node.place->mapped.timing.gates[node.node].kind == netlist::Gate::Kind::xor_gate;
  return {kFanOutPart, kLoad,
          (loads > kMostLoads ? kLoadOfBuffers : loads - 1) * (is_xor ? kWeaknessOfXor : 1)};
}

class Departures {
 public:
  explicit Departures(const PlacedDesign& placed)
      : placed_(placed),
        technology_(placed.technology),
        doubling_(technology_.prices[kFanOut].nanoseconds),
        ends_(placed.ends()),
        nodes_(placed.nodes) {
    for (const PathEnd& end : ends_) {
      put_in_order(end.from);
      depart(end.from, delay_of(end.setup, technology_), end.pins * end.from.place->copies,
             {{}, &end});
    }
    for (auto node = order_.rbegin(); node != order_.rend(); ++node) time_ways_into(*node);
  }

  void trace(MappedDesign& design) const {
    const bool has_path = slowest_.reader.place != nullptr;
    if (!has_path || slowest_.way.launches) design.path = {kRegisterDelay};
    if (!has_path) return;
    Step step = slowest_;
    for (; step.end == nullptr; step = nodes_[step.reader.number()].urgent) {
      add_amount(design.path, step.way.passes);
      if (step.way.extra > 0)
        add_amount(design.path, {step.way.passes.part, kBoundary, step.way.extra});
      add_amount(design.path, load_on(step.reader));
    }
    add_amount(design.path, step.end->setup);
    design.path_end = step.end->name();
    double in_buffers = period_;
    for (const Amount& amount : design.path) in_buffers -= delay_of(amount, technology_);
    if (doubling_ > 0 && in_buffers > 0)
      add_amount(design.path, {kFanOutPart, kFanOut, in_buffers / doubling_});
  }

 private:
  /// Onwards from a node: by a way into a reader, or else to an end.
  struct Step {
    PlacedNode reader;
    const PathEnd* end = nullptr;
    Way way{};
  };

  struct Node {
    bool is_in_order = false;
    /// From its output to the clock's edge, as if one net drove the readers of all its bits.
    double nanoseconds = kNever;
    /// The reader that counts for most in that, and how much.
    Step urgent{};
    double urgency = kNever;
  };

  void put_in_order(const PlacedNode& node) {
    if (node.node == 0 || std::exchange(nodes_[node.number()].is_in_order, true)) return;
    placed_.ways_into(node, [&](const Way& way) { put_in_order(way.from); });
    order_.push_back(node);
  }

  void depart(const PlacedNode& from, double nanoseconds, double pins, const Step& step) {
    if (from.node == 0) return;
    if (pins != 1) nanoseconds += doubling_ * std::log2(pins);
    Node& node = nodes_[from.number()];
    if (nanoseconds > node.urgency) {
      node.urgency = nanoseconds;
      node.urgent = step;
    }
    const double apart = std::abs(nanoseconds - node.nanoseconds);
    node.nanoseconds = std::max(node.nanoseconds, nanoseconds);
    // Further apart, the lesser adds under a millionth of a doubling.
    if (apart < 20 * doubling_)
      node.nanoseconds += doubling_ * std::log2(1 + std::exp2(-apart / doubling_));
  }

  void time_ways_into(const PlacedNode& node) {
    const double onwards = nodes_[node.number()].nanoseconds + delay_of(load_on(node), technology_);
    placed_.ways_into(node, [&](const Way& way) {
      double through = onwards + delay_of(way.passes, technology_) +
                       delay_of({{}, kBoundary, way.extra}, technology_);
      if (way.from.place != nullptr)
        return depart(way.from, through, way.pins, {node, nullptr, way});
      if (way.launches) through += delay_of(kRegisterDelay, technology_);
      // Each bit of a register has a tree of its own.
      through -= doubling_ * std::log2(node.place->copies * node.delay().bits);
      if (through <= period_) return;
      period_ = through;
      slowest_ = {node, nullptr, way};
    });
  }

  const PlacedDesign& placed_;
  const Technology& technology_;
  double doubling_;
  std::vector<PathEnd> ends_;
  std::vector<Node> nodes_;
  /// Each node after all that it reads.
  std::vector<PlacedNode> order_;
  double period_ = 0;
  Step slowest_;
};

}  // namespace

void find_path_through_cells(const PlacedDesign& placed, MappedDesign& design) {
  Departures(placed).trace(design);
}

}  // namespace aessim::cost
