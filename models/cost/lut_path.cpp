// Among LUTs, each doubling of a net's loads delays all of its readers alike.

#include <cmath>

#include "models/cost/placed_design.h"
#include "models/cost/wires.h"

namespace aessim::cost {
namespace {

class Arrivals {
 public:
  static constexpr double kConstant = -1;

  explicit Arrivals(const PlacedDesign& placed) : placed_(placed), times_(placed.nodes, kUntimed) {}

  /// When its output settles.
  double at(const PlacedNode& node) {
    if (node.node == 0) return kConstant;
    if (times_[node.number()] != kUntimed) return times_[node.number()];
    double latest = kConstant;
    placed_.ways_into(node, [&](const Way& way) { latest = std::max(latest, along(way)); });
    if (latest != kConstant) latest += delay_of(fan_out_of(node), placed_.technology);
    return times_[node.number()] = latest;
  }

  Way latest_way_into(const PlacedNode& node) {
    Way latest;
    double settles = kConstant;
    placed_.ways_into(node, [&](const Way& way) {
      if (along(way) > settles) settles = along(latest = way);
    });
    return latest;
  }

  static Amount fan_out_of(const PlacedNode& node) {
    return {kFanOutPart, kFanOut, node.delay().doublings};
  }

 private:
  static constexpr double kUntimed = -2;

  double along(const Way& way) {
    const Technology& technology = placed_.technology;
    const double start = way.from.place != nullptr ? at(way.from)
                         : way.launches            ? delay_of(kRegisterDelay, technology)
                                                   : 0;
    if (start == kConstant) return kConstant;
    return start + delay_of(way.passes, technology) + delay_of({{}, kSlack, way.extra}, technology);
  }

  const PlacedDesign& placed_;
  std::vector<double> times_;
};

/// Once placed, a larger design has longer nets, though long wires are quicker for their length.
/// This counts the doublings of its LUTs and flip-flops, and is 1 for a thousand.
double span_of(const MappedDesign& design, const Technology& technology) {
  double cells = 0;
  for (const Amount& amount : design.amounts) {
    const auto& area = technology.prices[amount.row].area;
    cells += amount.count * (area[kLuts] + area[kFlipFlops]);
  }
  return std::log2(1 + cells / 1000);
}

}  // namespace

void find_path_through_luts(const PlacedDesign& placed, MappedDesign& design) {
  Arrivals arrivals(placed);
  PathEnd slowest;
  double period = 0;
  for (const PathEnd& end : placed.ends()) {
    const double arrival = arrivals.at(end.from);
    const double needed = arrival + delay_of(end.setup, placed.technology);
    if (arrival == Arrivals::kConstant || needed <= period) continue;
    slowest = end;
    period = needed;
  }
  for (PlacedNode at = slowest.from; at.place != nullptr;) {
    const Way way = arrivals.latest_way_into(at);
    add_amount(design.path, Arrivals::fan_out_of(at));
    add_amount(design.path, way.passes);
    if (way.extra > 0) add_amount(design.path, {way.passes.part, kSlack, way.extra});
    if (way.launches) add_amount(design.path, kRegisterDelay);
    at = way.from;
  }
  if (slowest.from.place == nullptr) {
    design.path = {kRegisterDelay};
  } else {
    add_amount(design.path, slowest.setup);
    design.path_end = slowest.name();
  }
  if (placed.technology.packing != Packing::unknown)
    add_amount(design.path, {kWiresPart, kSpan, span_of(design, placed.technology)});
}

}  // namespace aessim::cost
