#include "sim/synth/comparison.h"

#include <fmt/format.h>

#include "models/traffic/statistics.h"
#include "sim/report/report.h"
#include "sim/report/sections.h"
#include "sim/report/wording.h"
#include "sim/synth/vivado.h"

namespace aessim {
namespace {

struct SideBySide {
  FieldValues estimate;
  FieldValues measured;
};

SideBySide side_by_side(const PricedConfig& config, const Measurement& measured) {
  const PricedConfig built = as_measured(config, measured);
  const RunStatistics untimed;
  SideBySide both{FieldValues(result_fields().size()), FieldValues(result_fields().size())};
  for (const std::size_t field : synthesis_fields()) {
    both.estimate[field] = result_fields()[field].value({config, untimed});
    both.measured[field] = result_fields()[field].value({built, untimed});
  }
  drop_unmeasured(both.measured, measured);
  return both;
}

std::string figure_words(const FieldValue& value, int digits) {
  if (const auto* count = std::get_if<std::uint64_t>(&value)) return grouped(*count);
  if (const auto* real = std::get_if<double>(&value)) return rounded(*real, digits);
  if (const auto* answer = std::get_if<bool>(&value)) return *answer ? "yes" : "NO";
  return "-";
}

std::string error_words(const FieldValue& estimate, const FieldValue& measured) {
  const std::optional<double> guess = number_in(estimate);
  const std::optional<double> truth = number_in(measured);
  if (!guess || !truth || *truth == 0) return "";
  return fmt::format("{:>+9.1f}%", 100 * (*guess / *truth - 1));
}

}  // namespace

const std::vector<std::size_t>& synthesis_fields() {
  static const std::vector<std::size_t> places = [] {
    std::vector<std::size_t> all;
    for (const Field& field : cost_fields()) {
      if (field.name != "throughput_per_area") all.push_back(field_place(field.name));
    }
    all.push_back(field_place("clock_mhz"));
    return all;
  }();
  return places;
}

std::string comparison_text(const PricedConfig& config, const Synthesis& synthesis) {
  const SideBySide both = side_by_side(config, synthesis.measured);
  const CostEstimate& cost = config.cost.value();
  const int digits =
      std::max(clock_digits(config), clock_digits(as_measured(config, synthesis.measured)));
  std::string text = fmt::format("{:<28}{:>12}{:>12}{:>10}\n", "Synthesis for " + cost.technology,
                                 "Estimate", "Measured", "Error");
  for (const std::size_t field : synthesis_fields()) {
    const FieldValue& estimate = both.estimate[field];
    const std::string_view name = result_fields()[field].name;
    if (estimate == FieldValue() || name == "technology" || name == "clock_mhz") continue;
    std::string label(result_fields()[field].label);
    if (name == "fits") label = "Fits " + cost.device;
    if (name == "meets_clock") {
      if (config.target.value().automatic_clock) continue;
      label = "Meets " + frequency_text(config.design.clock.hertz(), digits);
    }
    text += fmt::format("  {:<26}{:>12}{:>12}{}\n", label, figure_words(estimate, digits),
                        figure_words(both.measured[field], digits),
                        error_words(estimate, both.measured[field]));
  }
  text += "\n" + report_line("Flow", synthesis.flow);
  for (const auto& [program, said] : synthesis.tools) text += report_line(program, said);
  text += report_line("Files", synthesis.folder.string());
  if (!synthesis.has_vivado_script) return text;
  return text + report_line("Vivado", fmt::format("{} is there too. We have not run that script",
                                                  kVivadoScript));
}

std::string comparison_json(const PricedConfig& config, const Synthesis& synthesis) {
  const SideBySide both = side_by_side(config, synthesis.measured);
  nlohmann::ordered_json estimate;
  nlohmann::ordered_json measured;
  for (const std::size_t field : synthesis_fields()) {
    const std::string name(result_fields()[field].name);
    estimate[name] = field_json(both.estimate[field]);
    measured[name] = field_json(both.measured[field]);
  }
  measured["flow"] = synthesis.flow;
  measured["clock_basis"] = synthesis.clock_basis;
  measured["tools"] = synthesis.tools;
  measured["folder"] = synthesis.folder.string();
  return json_text({{"estimate", estimate}, {"measured", measured}});
}

}  // namespace aessim
