#include <fmt/format.h>

#include <algorithm>

#include "sim/commands/command.h"
#include "sim/commands/grid_options.h"
#include "sim/config/config.h"
#include "sim/explore/report.h"
#include "sim/io/output_file.h"
#include "sim/sweep/point.h"
#include "sim/terminal/terminal.h"

namespace aessim {
namespace {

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

Goal goal_of(const Arguments& arguments, const Grid& grid) {
  Goal goal;
  for (const std::string& text : arguments.all("require")) goal.requirements.emplace_back(text);
  for (const std::string option : {"minimize", "maximize"}) {
    for (const std::string& name : arguments.all(option)) {
      const std::size_t field = field_place(name, "--" + option);
      for (const Objective& earlier : goal.objectives) {
        if (earlier.field == field)
          throw InputError(fmt::format("{} is an objective twice.", name));
      }
      goal.objectives.push_back({field, option == "maximize"});
    }
  }
  if (goal.objectives.empty()) {
    throw InputError("say what is best with --minimize or --maximize, such as --minimize luts.");
  }
  goal.allow_non_aes = arguments.has("allow-non-aes") || names_a_key_variant(grid);
  return goal;
}

void warn_about_winner(const Exploration& found) {
  const GridPoint point = found.space.point(found.standings.front().front().number);
  const Config config = point.base.resolve(point.values);
  for (const std::string& warning : config.warnings) warn("the best design: " + warning);
  if (config.cost && config.design.clock.hertz() > config.cost->fmax.hertz()) {
    warn(
        fmt::format("the best design is clocked at {:.0f} MHz, above its estimated {:.0f} MHz. Add "
                    "--set architecture.clock=auto to judge each design at its own clock.",
                    config.design.clock.megahertz(), config.cost->fmax.megahertz()));
  }
}

ExitStatus run_explore_command(const Arguments& arguments) {
  const SweepPlan plan = plan_sweep(grid_request(arguments));
  const Grid& grid = plan.grid;
  const Goal goal = goal_of(arguments, grid);
  const std::array reports{exploration_text, exploration_json, exploration_csv};
  const auto report = reports.at(arguments.choice("format", {"text", "json", "csv"}));
  const PoolOptions pool = pool_options(arguments);
  const std::optional<std::string> best = arguments.get("out");
  const std::optional<std::string> picture = arguments.get("chart");
  if (picture) check_can_draw(*picture);
  std::vector<std::string> outputs = arguments.all("out");
  if (picture) outputs.push_back(*picture);
  check_outputs(plan, outputs);

  const DesignSpace space =
      grid.keys().empty() && grid.bases().size() == 1
          ? built_in_space(grid.bases().front(), arguments.has("allow-non-aes"), grid.sampling())
          : space_of_grid(grid);
  const Exploration found = explore(space, goal, pool);
  const bool has_winner = !found.standings.front().empty();

  // With the config on standard output, nothing else may go there.
  if (best != "-") print_result(report(found));
  if (has_winner) warn_about_winner(found);
  if (has_winner && best) write_file(*best, winner_config(found));
  if (!has_winner)
    tell("no design meets the requirements" +
         std::string(best ? ", so no config was written." : "."));
  if (picture && !found.standings.findings().empty()) {
    draw(exploration_chart(found), *picture);
  } else if (picture) {
    warn("no design has values for both axes, so no chart was drawn.");
  }
  return has_winner ? ExitStatus::done : ExitStatus::answer_is_no;
}

}  // namespace

Command explore_command() {
  constexpr auto kMany = Option::Times::any_number;
  return {"explore",
          "Search a built-in design space, or your own, for the best design",
          "--config FILE... [--require 'FIELD>=X']... --minimize FIELD [OPTIONS]",
          grid_options_and({
              {"require", "CONDITION", "Such as 'throughput_gbps>=10', 'brams==0' or fits", kMany},
              {"minimize", "FIELD", "An objective; the first one picks the winner", kMany},
              {"maximize", "FIELD", "An objective, after those to minimize", kMany},
              {"allow-non-aes", "", "Let in key schedules that are not AES"},
              {"out", "FILE", "Write the winner as a config"},
              {"chart", "FILE", "Draw the Pareto front, as .svg, .png or .pdf"},
              {"format", "FORMAT", "text (the default), json or csv"},
          }),
          {"aessim explore --config pipeline --set cipher.mode=ctr --set workload.size=16KiB "
           "--set target.device=xc7a35t --require 'throughput_gbps>=10' --minimize luts --out "
           "best.yaml",
           "aessim explore --config iterative --set architecture.clock=auto "
           "--vary architecture.lanes=1..4 --vary architecture.sbox=lut,composite --minimize luts "
           "--maximize throughput_gbps"},
          run_explore_command};
}

}  // namespace aessim
