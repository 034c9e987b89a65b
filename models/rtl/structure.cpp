#include "models/rtl/structure.h"

#include <algorithm>
#include <cctype>

#include "models/design/expansion_plan.h"
#include "models/rtl/cells.h"

namespace aessim::rtl {
namespace {

/// The first and last cell of a stage.
struct CellSpan {
  std::size_t first = kPort;
  std::size_t last = kPort;
};

Ways ways_of(const SupportSpec& supports) {
  if (supports.directions.size() > 1) return Ways::both;
  return supports.directions.front() == Direction::encrypt ? Ways::forward : Ways::inverse;
}

std::string identifier(std::string name) {
  std::replace_if(
      name.begin(), name.end(), [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return name;
}

/// A stage that no block visits is not built.
CellSpan add_stage(Structure& core, const CoreLayout& layout, std::size_t index) {
  const StageLayout& stage = layout.stages[index];
  Cell blank;
  blank.name = identifier(stage.name);
  blank.role = stage.role;
  blank.in_loop = layout.slots.count > 0 && stage.role == StageRole::round;
  std::vector<std::uint64_t> least_age;
  bool waits = false;
  for (std::size_t i = 0; i < layout.route.size(); ++i) {
    const Visit& visit = layout.route[i];
    if (visit.stage != index) continue;
    blank.rounds.push_back(visit.round);
    blank.alone =
        layout.slots.count == 1 && i >= layout.slots.first_visit && i <= layout.slots.last_visit;
    least_age.push_back((visit.key_ready + stage.latency()).count());
    waits = waits || visit.key_ready > Cycles{0};
  }
  if (blank.rounds.empty()) return {};
  const std::size_t first = core.cells.size();
  for (Cell& cell : cells_of(stage, blank, core)) core.cells.push_back(std::move(cell));
  if (waits) core.cells.back().least_age = least_age;
  if (waits && !blank.alone) {
    // While a block waits for its key, it keeps the next one out of the stage.
    for (std::uint64_t& age : least_age) age -= stage.extra_latency.count();
    core.cells[first].least_age = least_age;
  }
  for (std::size_t i = first; i + 1 < core.cells.size(); ++i) core.links.push_back({i, i + 1});
  return {first, core.cells.size() - 1};
}

/// The route is walked from its end: a block that is further along is older.
void link_stages(Structure& core, const CoreLayout& layout, const std::vector<CellSpan>& spans) {
  const std::vector<Visit>& route = layout.route;
  const std::size_t inner_links = core.links.size();
  for (std::size_t visit = route.size() + 1; visit-- > 0;) {
    Link link;
    if (visit > 0) link.from = spans[route[visit - 1].stage].last;
    if (visit < route.size()) link.to = spans[route[visit].stage].first;
    const auto sibling =
        std::find_if(core.links.begin() + static_cast<std::ptrdiff_t>(inner_links),
                     core.links.end(), [&](const Link& other) { return other.from == link.from; });
    if (std::any_of(sibling, core.links.end(), [&](const Link& other) {
          return other.from == link.from && other.to == link.to;
        })) {
      continue;
    }
    if (sibling != core.links.end()) {
      sibling->when = Link::When::last_lap;
      link.when = Link::When::earlier_laps;
    }
    link.closes_loop = link.from != kPort && link.to <= link.from;
    if (link.closes_loop) core.cells[link.from].ends_lap = true;
    core.links.push_back(link);
  }
}

Link& link_before(Structure& core, const CoreLayout& layout, const std::vector<CellSpan>& spans,
                  std::size_t visit) {
  const std::size_t from = visit > 0 ? spans[layout.route[visit - 1].stage].last : kPort;
  const std::size_t to =
      visit < layout.route.size() ? spans[layout.route[visit].stage].first : kPort;
  return *std::find_if(core.links.begin(), core.links.end(),
                       [&](const Link& link) { return link.from == from && link.to == to; });
}

/// Where input and whitening share a register, the key is added as the block is loaded: that spares
/// the register a way in.
std::size_t whitening_visit(const CoreLayout& layout) {
  if (layout.slots.count == 1 && layout.slots.first_visit == 0) return 0;
  const auto whitens = [&](const Visit& visit) {
    const std::vector<UnitLayout>& units = layout.stages[visit.stage].units;
    return !units.empty() && units.front().whitening;
  };
  return static_cast<std::size_t>(std::find_if(layout.route.begin(), layout.route.end(), whitens) -
                                  layout.route.begin());
}

}  // namespace

int bits_after(Op op, Ways ways) {
  if (op == Op::t_lookup) return ways == Ways::forward ? 16 : 32;
  return op == Op::norm || op == Op::invert ? 12 : 8;
}

bool fits_t_tables(const HardwareSpec& hardware) {
  const auto stage_with = [&](Transformation unit) {
    return std::find_if(
        hardware.round.begin(), hardware.round.end(), [&](const RoundStageSpec& stage) {
          return std::find(stage.units.begin(), stage.units.end(), unit) != stage.units.end();
        });
  };
  const auto lookups = stage_with(Transformation::sub_bytes);
  const auto sums = stage_with(Transformation::mix_columns);
  if (lookups == sums) return sums->width >= 32;
  return lookups->width == 128 && sums->width == 128 && sums->units.size() > 1;
}

int bits_for(std::uint64_t most) {
  int bits = 1;
  while ((most >>= 1) != 0) ++bits;
  return bits;
}

int Cell::inner_cuts() const {
  return static_cast<int>(
      std::count_if(steps.begin(), steps.end(), [](const Step& step) { return step.cut; }));
}

bool Cell::has(bool (*kind)(Op)) const {
  return std::any_of(steps.begin(), steps.end(), [&](const Step& step) { return kind(step.op); });
}

bool Structure::in_lockstep() const {
  return slots.count == 0 && std::all_of(cells.begin(), cells.end(), [](const Cell& cell) {
           return cell.hold == 1 && cell.least_age.empty();
         });
}

std::vector<const Link*> Structure::links_into(std::size_t cell) const {
  std::vector<const Link*> found;
  for (const Link& link : links) {
    if (link.to == cell) found.push_back(&link);
  }
  return found;
}

bool Structure::reads_one_register(std::size_t cell) const {
  const std::vector<const Link*> into = links_into(cell);
  return std::all_of(into.begin(), into.end(), [&](const Link* link) {
    return link->from != kPort && !link->whitens &&
           (into.size() == 1 || cells[link->from].shares_state());
  });
}

Structure structure_of(const Design& design) {
  Design longest;
  longest.topology = design.topology;
  longest.hardware = design.hardware;
  longest.key_schedule = design.key_schedule;
  longest.cipher.key_bits = design.hardware.supports.key_bits.back();
  const CoreLayout layout = lay_out_core(longest);
  const ExpansionPlan plan = plan_expansion(design.key_schedule.variant, longest.cipher.key_bits);

  Structure core;
  core.rounds = layout.rounds;
  core.key_bits = longest.cipher.key_bits;
  core.ways = ways_of(design.hardware.supports);
  core.sbox = design.hardware.sbox;
  if (core.sbox == SboxStyle::t_table && !fits_t_tables(design.hardware))
    core.sbox = SboxStyle::lut;
  core.keys = design.key_schedule;
  core.forked = plan.serial_round_keys < plan.rounds;
  core.slots = layout.slots;
  if (!core.on_the_fly() || core.ways != Ways::forward) {
    core.setup_cycles = (expansion_cycles(plan, core.keys.step) + core.keys.setup_cycles).count();
  }

  std::vector<CellSpan> spans;
  spans.reserve(layout.stages.size());
  for (std::size_t i = 0; i < layout.stages.size(); ++i)
    spans.push_back(add_stage(core, layout, i));
  link_stages(core, layout, spans);
  link_before(core, layout, spans, whitening_visit(layout)).whitens = true;
  if (layout.slots.count > 0) {
    link_before(core, layout, spans, layout.slots.first_visit).takes_slot = true;
    link_before(core, layout, spans, layout.slots.last_visit + 1).frees_slot = true;
  }
  load_cargo(core);
  return core;
}

}  // namespace aessim::rtl
