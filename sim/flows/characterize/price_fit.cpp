#include "sim/flows/characterize/price_fit.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <set>

#include "models/cost/mapped_design.h"
#include "sim/cpu/fit/regression.h"

namespace aessim {
namespace {

using cost::Amount;
using cost::Technology;

constexpr int kPathRounds = 8;
/// A cell that is seldom on a slowest path could be fitted to no delay, and so never be on one
/// again. Doubling a cell's first guess, or dropping it, counts as one error of this size.
constexpr double kTrustInGuess = 0.1;

/// Among standard cells, these take about the same share of a register's delay in every library.
constexpr std::array<std::pair<cost::Item, double>, 8> kCellShares{{{cost::kEnable, 0.1},
                                                                    {cost::kFanOut, 0.13},
                                                                    {cost::kXorBit, 0.32},
                                                                    {cost::kMuxBit, 0.22},
                                                                    {cost::kGate, 0.13},
                                                                    {cost::kTableGate, 0.45},
                                                                    {cost::kBoundary, 0.2},
                                                                    {cost::kLoad, 0.04}}};
constexpr double kTrustInShare = 0.2;

/// The amounts, at the unknown prices, should come to `measured`.
struct Equation {
  std::vector<Amount> amounts;
  double measured = 0;
  /// What an error of 1 counts as. An area may be 0, and a delay cannot.
  double scale = 1 / std::max(measured, 1.0);
};

/// A price for each row, with the least relative error. Rows that are not `free` stay at 0.
template <typename Free>
regression::Vector solve_prices(const std::vector<Equation>& equations, std::size_t rows,
                                const Free& free) {
  regression::Columns slopes(rows, regression::Vector(equations.size()));
  regression::Vector errors;
  for (const Equation& equation : equations) {
    for (const Amount& amount : equation.amounts) {
      if (free(amount.row)) slopes[amount.row][errors.size()] += amount.count * equation.scale;
    }
    errors.push_back(-equation.measured * equation.scale);
  }
  return regression::solve_non_negative(slopes, errors, regression::Vector(rows));
}

class PriceFit {
 public:
  PriceFit(const Flow& flow, const std::vector<Specimen>& specimens,
           const Measurements& measurements)
      : specimens_(specimens) {
    technology_.name = flow.technology;
    technology_.description = flow.description;
    technology_.flow = flow.summary();
    technology_.clock = flow.clock();
    technology_.lut_inputs = flow.lut_inputs;
    if (flow.timer == Flow::Timer::nextpnr) {
      technology_.packing =
          flow.router == Flow::Router::ice40 ? cost::Packing::shared : cost::Packing::separate;
    }
    if (!flow.library_digest.empty()) {
      technology_.liberty_files.assign(flow.liberty.paths.begin(), flow.liberty.paths.end());
      technology_.dont_use = flow.liberty.dont_use;
    }
    std::set<std::string> tools;
    for (const Specimen& specimen : specimens) {
      measured_.push_back(measurements.at(flow, specimen));
      const std::string& releases = measurements.find(flow, specimen)->tools;
      tools.insert(releases.empty() ? usual_releases(flow) : releases);
      // A module that is measured only within designs is priced by its gates.
      if (specimen.tops.front()->name != kRigName) continue;
      for (const netlist::Instance& instance : specimen.tops.front()->instances) {
        const auto& price = instance.module->price;
        if (!price || technology_.find(price->row)) continue;
        if (instance.module->uses_block_ram) ram_rows_.push_back(technology_.prices.size());
        technology_.put({price->row});
      }
    }
    technology_.tools = fmt::format("{}", fmt::join(tools, " and to "));
  }

  Technology fit() && {
    for (std::size_t resource = 0; resource < cost::kResources.size(); ++resource) {
      technology_.has[resource] = measured_.front().area[resource].has_value();
      if (technology_.has[resource]) fit_area(resource);
    }
    guess_delays();
    // Which path is slowest depends on the delays, so the two are settled in turn.
    for (int round = 0; round < kPathRounds; ++round) fit_delays();
    return std::move(technology_);
  }

 private:
  [[nodiscard]] bool takes(std::size_t row, std::size_t resource) const {
    const bool is_register = row == cost::kRegisterBit || row == cost::kPlainRegisterBit;
    const bool is_ram = std::count(ram_rows_.begin(), ram_rows_.end(), row) != 0;
    if (resource == cost::kFlipFlops) return is_register;
    if (resource == cost::kBlockRams) return is_ram;
    return resource == cost::kGates || !(is_register || is_ram);
  }

  /// Flip-flops are counted, and not fitted.
  void fit_area(std::size_t resource) {
    std::vector<Equation> equations;
    for (std::size_t i = 0; i < specimens_.size() && resource != cost::kFlipFlops; ++i) {
      equations.push_back({map_design(specimens_[i].tops, technology_).amounts,
                           measured_[i].area[resource].value_or(0)});
      // Cores have too few gates of tables to show their price, so the S-box is also counted in
      // them.
      if (resource == cost::kGates && specimens_[i].name == "sbox") {
        Technology gates_only = technology_;
        gates_only.prices.resize(cost::kItems.size());
        equations.push_back(
            {map_design(specimens_[i].tops, gates_only).amounts, equations.back().measured});
      }
    }
    const auto free = [&](std::size_t row) { return takes(row, resource); };
    const std::size_t rows = technology_.prices.size();
    const regression::Vector solved =
        equations.empty() ? regression::Vector(rows, 1) : solve_prices(equations, rows, free);
    for (std::size_t row = 0; row < rows; ++row) {
      technology_.prices[row].area[resource] = free(row) ? solved[row] : 0;
    }
  }

  /// Half of the quickest specimen's period is its register, and half its one cell. A module that
  /// is priced whole has what is left of its own specimen's.
  void guess_delays() {
    double cell = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < specimens_.size(); ++i) {
      // One that is narrower than a byte is too lightly loaded to be typical.
      const int bits = specimens_[i].tops.front()->port_bits("y");
      if (bits == 0 || bits >= 8)
        cell = std::min(cell, measured_[i].period_ns.value_or(cell * 2) / 2);
    }
    const auto guess = [&](cost::Item item, double delay, double trust) {
      technology_.prices[item].nanoseconds = delay;
      guesses_.push_back({{{"", item, 1}}, delay, trust / delay});
    };
    for (const cost::Item item : {cost::kRegisterBit, cost::kMemoryMux, cost::kLut})
      guess(item, cell, kTrustInGuess);
    for (const auto& [item, share] : kCellShares) {
      if (technology_.lut_inputs == 0) guess(item, share * cell, kTrustInShare);
    }
    for (std::size_t i = specimens_.size(); i-- > 0;) {
      for (const netlist::Instance& instance : specimens_[i].tops.front()->instances) {
        const auto& price = instance.module->price;
        const auto row = price ? technology_.find(price->row) : std::nullopt;
        const double spare =
            measured_[i].period_ns.value_or(cell) - (instance.module->clocked ? 0 : cell);
        if (row) technology_.prices[*row].nanoseconds = spare / price->depth;
      }
    }
  }

  /// A row that no slowest path passes keeps the delay that it had.
  void fit_delays() {
    std::vector<Equation> equations = guesses_;
    std::vector<bool> passed(technology_.prices.size());
    for (std::size_t i = 0; i < specimens_.size(); ++i) {
      const std::optional<double>& period = measured_[i].period_ns;
      if (!period) continue;
      equations.push_back({map_design(specimens_[i].tops, technology_).path, *period, 1 / *period});
      for (const Amount& amount : equations.back().amounts) {
        if (amount.count > 0) passed[amount.row] = true;
      }
    }
    const regression::Vector solved =
        solve_prices(equations, passed.size(), [](std::size_t) { return true; });
    for (std::size_t row = 0; row < passed.size(); ++row) {
      double& delay = technology_.prices[row].nanoseconds;
      delay = passed[row] ? solved[row] : delay;
    }
    double& launch = technology_.prices[cost::kRegisterBit].nanoseconds;
    launch = std::max(launch, cost::kLeastRegisterDelay);
  }

  const std::vector<Specimen>& specimens_;
  std::vector<Measurement> measured_;
  std::vector<Equation> guesses_;
  std::vector<std::size_t> ram_rows_;
  Technology technology_;
};

}  // namespace

Technology fit_technology(const Flow& flow, const std::vector<Specimen>& specimens,
                          const Measurements& measurements) {
  return PriceFit(flow, specimens, measurements).fit();
}

}  // namespace aessim
