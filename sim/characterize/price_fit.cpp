#include "sim/characterize/price_fit.h"

#include <algorithm>
#include <limits>

#include "sim/fit/regression.h"

namespace aessim {
namespace {

using cost::Item;
using cost::kItems;
using cost::Material;
using cost::PerItem;

/// A component alone maps a little differently than inside a core, so cores count for more.
constexpr double kComponentWeight = 0.4;
constexpr int kPathRounds = 12;

/// `counts` times the unknown prices, plus `known`, should come to `measured`.
struct Equation {
  PerItem counts;
  double measured = 0;
  double weight = 1;
  double known = 0;
};

PerItem solve_prices(const std::vector<Equation>& equations) {
  regression::Columns slopes(kItems.size());
  regression::Vector errors;
  for (const Equation& equation : equations) {
    const double scale = equation.weight / std::max(equation.measured, 1.0);
    for (std::size_t i = 0; i < kItems.size(); ++i)
      slopes[i].push_back(equation.counts.values[i] * scale);
    errors.push_back((equation.known - equation.measured) * scale);
  }
  const regression::Vector solved =
      regression::solve_non_negative(slopes, errors, regression::Vector(kItems.size()));
  PerItem prices;
  std::copy(solved.begin(), solved.end(), prices.values.begin());
  return prices;
}

bool can_use(Material material, const cost::Resource& resource) {
  if (resource.amount == &Area::brams) return material == Material::ram;
  if (resource.amount == &Area::luts) return material == Material::logic;
  return true;
}

double weight_of(const Specimen& specimen) { return specimen.is_core ? 1 : kComponentWeight; }

struct Sample {
  const Specimen& specimen;
  const Measurement& measured;
};

PerItem fit_area(const std::vector<Sample>& samples, std::size_t resource) {
  PerItem prices;
  if (cost::kResources[resource].amount == &Area::ffs) {
    prices[Item::register_bit] = prices[Item::plain_register_bit] = 1;
    return prices;
  }
  std::vector<Equation> equations;
  for (const auto& [specimen, measured] : samples) {
    Equation equation{specimen.census.total(), measured.area[resource].value_or(0),
                      weight_of(specimen)};
    if (equation.measured == 0) continue;
    for (std::size_t i = 0; i < kItems.size(); ++i) {
      if (!can_use(kItems[i].material, cost::kResources[resource])) equation.counts.values[i] = 0;
    }
    equations.push_back(equation);
  }
  return solve_prices(equations);
}

/// Which path is slowest depends on the delays, so the two are settled in turn. Left free,
/// the register's own delay can be traded away, so it is held to half the shortest period or more.
PerItem fit_delays(const std::vector<Sample>& samples) {
  double least = std::numeric_limits<double>::infinity();
  for (const Sample& sample : samples) {
    if (sample.measured.period_ns) least = std::min(least, *sample.measured.period_ns / 2);
  }
  PerItem delays;
  delays.values.fill(1);
  for (int round = 0; round < kPathRounds; ++round) {
    std::vector<Equation> equations;
    for (const auto& [specimen, measured] : samples) {
      if (!measured.period_ns) continue;
      equations.push_back({cost::slowest_path(specimen.census, delays).items, *measured.period_ns,
                           weight_of(specimen)});
    }
    for (Equation& equation : equations) equation.known = least;
    delays = solve_prices(equations);
    delays[Item::register_bit] += least;
  }
  return delays;
}

}  // namespace

cost::Technology fit_technology(const Flow& flow, const std::vector<Specimen>& specimens,
                                const Measurements& measurements) {
  std::vector<Sample> samples;
  for (const Specimen& specimen : specimens) {
    if (specimen.measured_in(flow.technology))
      samples.push_back({specimen, measurements.at(flow, specimen)});
  }
  cost::Technology technology;
  technology.name = flow.technology;
  technology.description = flow.description;
  technology.flow = flow.summary();
  technology.clock = flow.clock();
  for (std::size_t resource = 0; resource < cost::kResources.size(); ++resource) {
    if (samples.front().measured.area[resource])
      technology.prices[resource] = fit_area(samples, resource);
  }
  technology.nanoseconds = fit_delays(samples);
  return technology;
}

}  // namespace aessim
