#include "sim/explore/search.h"

#include <fmt/format.h>

#include "sim/report/wording.h"
#include "sim/sweep/point.h"
#include "sim/terminal/terminal.h"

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

}  // namespace

Exploration explore(const DesignSpace& space, Goal goal, const PoolOptions& pool) {
  const std::vector<Objective> asked = goal.objectives;
  Exploration found{space, Standings(std::move(goal))};
  std::string first_invalid;
  std::string first_failure;
  if (space.size > 0) warm_up(space.point(0));
  {
    ProgressBar progress("designs", static_cast<double>(space.size));
    ProcessPool(pool).run_in_order(
        space.size, [&](std::uint64_t number) { return simulate_point(space.point(number)); },
        [&](std::uint64_t number, const TaskOutcome& outcome) {
          const bool refused = outcome.end == TaskOutcome::End::refused;
          if (outcome.end == TaskOutcome::End::returned) {
            found.standings.add(number, PointResult::decode(outcome.text).fields);
          } else if (++(refused ? found.invalid : found.failed) == 1) {
            (refused ? first_invalid : first_failure) =
                fmt::format("The first ({}): {}", space.description(number), outcome.text);
          }
          progress.update(static_cast<double>(number + 1));
        });
  }
  if (found.failed > 0) {
    warn(fmt::format("{} failed, so the best may be missing. {}", counted(found.failed, "design"),
                     first_failure));
  }
  if (found.invalid == space.size)
    throw InputError("no design in the space is valid. " + first_invalid);
  if (found.invalid > 0)
    tell(fmt::format("left out {}. {}", counted(found.invalid, "invalid design"), first_invalid));
  if (found.standings.added() > found.standings.not_aes()) {
    for (const Objective& objective : asked) check_has_values(found.standings, objective.field);
    for (const Requirement& requirement : found.standings.goal().requirements) {
      check_has_values(found.standings, requirement.field());
    }
  }
  return found;
}

}  // namespace aessim
