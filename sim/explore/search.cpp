#include "sim/explore/search.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "sim/grid/point.h"
#include "sim/report/wording.h"

namespace aessim {
namespace {

void check_has_values(const Standings& standings, std::size_t field) {
  if (standings.has_values(field)) return;
  const std::string_view name = result_fields()[field].name;
  const bool is_area =
      name == "luts" || name == "ffs" || name == "brams" || name == "gate_equivalents";
  const char* const advice =
      name == "fits" ? " Name a part with --set target.device=NAME; 'aessim list devices' has them."
      : is_area      ? " Only hardware has area: luts on an FPGA, and gate_equivalents on an ASIC."
                     : "";
  throw InputError(fmt::format("no design here has a value for {}.{}", name, advice));
}

/// Varying or setting a key that can make a schedule non-standard is asking for such schedules.
bool names_a_key_variant(const Grid& grid) {
  const auto names_one = [](const std::vector<Override>& changes) {
    const std::vector<Override> leaves = leaves_of(changes);
    return std::any_of(leaves.begin(), leaves.end(), [](const Override& leaf) {
      return leaf.key == "key_schedule.variant" || leaf.key == "key_schedule.rcon_byte";
    });
  };
  return names_one(grid.bases().front().changes) ||
         std::any_of(grid.keys().begin(), grid.keys().end(),
                     [&](const VariedKey& key) { return names_one(key.landmarks()); });
}

/// What became of one design.
struct Trial {
  DesignId id;
  std::optional<PointFault> fault{};
  FieldValues values{};
  bool timed = false;
};

/// One pass through a space.
class Search {
 public:
  enum class Timing { what_may_qualify, everything };

  Search(std::shared_ptr<const DesignSpace> space, const Goal& goal, Timing timing)
      : goal_(goal),
        timing_(timing),
        tag_(goal.names(field_place("tag")) ? Tag::wanted : Tag::unwanted),
        space_(*space),
        found_{std::move(space), Standings(goal)} {}

  void run(const PoolOptions& pool, Monitor& monitor) {
    const MonitoredPhase phase(monitor, "configs", space_.families());
    const auto task = [&](std::uint64_t family, Watchdog& watchdog) -> Delivery {
      return [this, &monitor, family, trials = try_family(family, watchdog)]() mutable {
        for (Trial& trial : trials) keep(trial);
        monitor.advance(family + 1);
      };
    };
    run_on_threads(pool, space_.families(), DeliveryOrder::by_number, monitor, task);
  }

  [[nodiscard]] const Standings& standings() const { return found_.standings; }

  Exploration conclude(Monitor& monitor) && {
    if (found_.failed > 0) {
      monitor.warn(fmt::format("{} failed, so the best may be missing. {}",
                               counted(found_.failed, "design"), first_failure_));
    }
    if (standings().added() + found_.failed == 0) {
      throw InputError("no design in the space is valid. " + first_invalid_);
    }
    if (found_.invalid > 0) {
      monitor.note(fmt::format("left out {}. {}", counted(found_.invalid, "invalid design"),
                               first_invalid_));
    }
    if (standings().added() > standings().not_aes()) {
      for (const Objective& objective : goal_.objectives) {
        check_has_values(standings(), objective.field);
      }
      for (const Requirement& requirement : goal_.requirements) {
        check_has_values(standings(), requirement.field());
      }
    }
    if (tag_ == Tag::unwanted) fill_in_tags(monitor);
    return std::move(found_);
  }

 private:
  std::vector<Trial> try_family(std::uint64_t family, Watchdog& watchdog) const {
    const GridPoint origin = space_.origin(family);
    Config config;
    if (auto fault =
            isolate(origin, [&] { config = origin.resolve(ConfigDocument::Record::nothing); })) {
      return {{{family}, std::move(fault)}};
    }
    std::vector<Trial> trials;
    space_.search(family, config, [&](DesignId id, Config design) {
      return judge(trials.emplace_back(Trial{id}), origin, std::move(design), watchdog);
    });
    return trials;
  }

  /// What the goal throws is wrong with the whole search, so the goal is asked outside `isolate`.
  Verdict judge(Trial& trial, const GridPoint& origin, Config design, Watchdog& watchdog) const {
    PricedConfig config;
    trial.fault = isolate(origin, [&] {
      config = priced(std::move(design));
      if (config.target && !config.cost) throw InputError(config.obstacle);
    });
    if (trial.fault) return {};
    trial.values = priced_values(config);
    const bool too_large = goal_.rules_out_by_price(trial.values);
    if (goal_.rules_out_as_not_aes(trial.values)) return {};
    if (too_large && timing_ == Timing::what_may_qualify) return {};

    trial.fault = isolate(origin, [&] {
      trial.values = field_values({config, evaluate_point(config.design, tag_, watchdog)});
    });
    trial.timed = !trial.fault;
    if (trial.fault || too_large) return {};
    const double shortfall = goal_.shortfall(trial.values);
    return {shortfall > 0 ? Verdict::Kind::too_slow : Verdict::Kind::qualifies, shortfall,
            goal_.objectives.front()
                .score(trial.values)
                .value_or(std::numeric_limits<double>::infinity())};
  }

  void keep(Trial& trial) {
    if (trial.timed) return found_.standings.add(trial.id, std::move(trial.values));
    if (!trial.fault) return found_.standings.add_untimed(trial.values);
    const bool invalid = trial.fault->invalid;
    if (++(invalid ? found_.invalid : found_.failed) > 1) return;
    (invalid ? first_invalid_ : first_failure_) =
        fmt::format("The first ({}): {}", space_.description(trial.id), trial.fault->reason);
  }

  /// Only the designs that are shown need their data processed.
  void fill_in_tags(Monitor& monitor) {
    const std::size_t tag = field_place("tag");
    found_.standings.fill_in(tag, [&](DesignId id) -> FieldValue {
      Config config = space_.point(id).resolve(ConfigDocument::Record::nothing);
      if (!config.design.cipher.traits().authenticated) return {};
      const PricedConfig shown = priced(std::move(config));
      const auto checkpoint = [&] { monitor.throw_if_cancelled(); };
      return result_fields()[tag].value(
          {shown, evaluate_workload(shown.design, Tag::wanted, checkpoint)});
    });
  }

  const Goal& goal_;
  Timing timing_;
  Tag tag_;
  const DesignSpace& space_;
  Exploration found_;
  std::string first_invalid_;
  std::string first_failure_;
};

}  // namespace

SearchPlan plan_search(const SearchRequest& request) {
  GridRequest grid = request.grid;
  grid.ignore_sweep_section = request.built_in;
  if (request.built_in && (grid.configs.size() > 1 || !grid.varied.empty())) {
    throw InputError(
        "--built-in takes one config and no --vary. Hold a key of the built-in space with --set.");
  }
  SearchPlan plan{plan_sweep(grid), read_goal(request.require, request.minimize, request.maximize),
                  request.allow_non_aes, grid.configs.size() == 1 && grid.varied.empty()};
  plan.goal.allow_non_aes = request.allow_non_aes || names_a_key_variant(plan.configs.grid);
  return plan;
}

Exploration explore(const SearchPlan& plan, const PoolOptions& pool, Monitor& monitor) {
  const Grid& grid = plan.configs.grid;
  const std::shared_ptr<const DesignSpace> space =
      grid.keys().empty() && grid.bases().size() == 1
          ? built_in_space(grid.bases().front(), plan.with_non_aes, grid.sampling(), pool, monitor)
          : space_of_grid(grid, plan.from_sweep_section);
  Search search(space, plan.goal, Search::Timing::what_may_qualify);
  search.run(pool, monitor);
  if (!search.standings().front().empty() || search.standings().untimed() == 0) {
    return std::move(search).conclude(monitor);
  }
  // Nothing qualifies, and the nearest misses may be among the designs that were not timed.
  Search again(space, plan.goal, Search::Timing::everything);
  again.run(pool, monitor);
  return std::move(again).conclude(monitor);
}

std::vector<std::string> winner_warnings(const Exploration& found) {
  const PricedConfig config =
      priced(found.space->point(found.standings.front().at(0).id).resolve());
  std::vector<std::string> warnings;
  warnings.reserve(config.warnings.size() + 1);
  for (const std::string& warning : config.warnings) {
    warnings.push_back("the best design: " + warning);
  }
  if (config.cost && config.design.clock.hertz() > config.cost->fmax.hertz()) {
    warnings.push_back(
        fmt::format("the best design is clocked at {:.0f} MHz, above its estimated {:.0f} MHz. Add "
                    "--set architecture.clock=auto to judge each design at its own clock.",
                    config.design.clock.megahertz(), config.cost->fmax.megahertz()));
  }
  return warnings;
}

}  // namespace aessim
