#include "sim/sweep/point.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/config/config.h"
#include "sim/csv/csv_table.h"
#include "sim/report/report.h"
#include "sim/run/simulate.h"
#include "sim/terminal/terminal.h"
#include "sim/text/suggest.h"
#include "sim/yaml/values.h"

namespace aessim {
namespace {

constexpr std::size_t kMostWarnings = 5;

/// Files go by their names alone, so that a row is the same wherever its sweep is run.
std::string row_message(std::string message, const GridPoint& point) {
  const auto strip = [&](const std::filesystem::path& file) {
    const std::string whole = file.string() + ":";
    if (const std::size_t at = message.find(whole); at != std::string::npos) {
      message.replace(at, whole.size(), file.filename().string() + ":");
    }
  };
  for (const std::vector<Override>& settings :
       {leaves_of(point.base.document.root()), leaves_of(point.base.changes),
        leaves_of(point.values)}) {
    for (const Override& setting : settings) {
      if (setting.value.origin.source) strip(setting.value.origin.source->name);
      const bool is_data = setting.key == "workload.input" || setting.key == "workload.capture";
      if (is_data && !setting.value.text.empty()) strip(as_path(setting.value));
    }
  }
  // The row's own columns say what was varied, and a leading dash would need guarding in a CSV.
  constexpr std::string_view kVary = "--vary: ";
  return message.rfind(kVary, 0) == 0 ? message.substr(kVary.size()) : message;
}

void refuse_streams(const WorkloadSpec& workload) {
  for (const std::optional<std::string>& path : {workload.input, workload.capture}) {
    std::error_code ignored;
    if (path && (*path == "-" || std::filesystem::is_other(*path, ignored))) {
      throw InputError(fmt::format(
          "every point reads '{}' anew, so it must be a file, not a pipe or a device.", *path));
    }
  }
}

FieldValue unpacked(const nlohmann::ordered_json& value) {
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_number_float()) return value.get<double>();
  if (value.is_number()) return value.get<std::uint64_t>();
  if (value.is_string()) return value.get<std::string>();
  return {};
}

}  // namespace

std::string simulate_point(const GridPoint& point) {
  try {
    const Config config = point.base.resolve(point.values);
    refuse_streams(config.design.workload);
    const RunStatistics run = simulate(config.design);
    if (run.tag_rejected) throw std::runtime_error("the tag was rejected");
    auto values = nlohmann::ordered_json::array();
    for (const Field& field : result_fields())
      values.push_back(field_json(field.value({config, run})));
    for (const std::string& warning : config.warnings) values.push_back(warning);
    std::string bytes;
    nlohmann::ordered_json::to_cbor(values, bytes);
    return bytes;
  } catch (const InputError& error) {
    throw InputError(row_message(error.what(), point));
  }
}

PointResult PointResult::decode(const std::string& bytes) {
  PointResult result;
  for (const auto& value : nlohmann::ordered_json::from_cbor(bytes)) {
    if (result.fields.size() < result_fields().size()) {
      result.fields.push_back(unpacked(value));
    } else {
      result.warnings.push_back(value.get<std::string>());
    }
  }
  return result;
}

void warm_up(const GridPoint& point) {
  try {
    static_cast<void>(point.base.resolve(point.values));
  } catch (const std::exception&) {
    return;  // The point's own child will say what is wrong.
  }
}

std::size_t field_place(std::string_view name, std::string_view where) {
  std::vector<std::string_view> names;
  for (const Field& field : result_fields()) names.push_back(field.name);
  const auto found = std::find(names.begin(), names.end(), column_key(name));
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  std::string advice = did_you_mean(name, names);
  if (advice.empty()) {
    for (const std::string_view known : names) {
      advice += fmt::format("{} {}", advice.empty() ? " The fields are" : ",", known);
    }
    advice += '.';
  }
  throw InputError(fmt::format("{}: results have no field '{}'.{}", where, name, advice));
}

void PointWarnings::add(const std::vector<std::string>& warnings) {
  seen_.insert(warnings.begin(), warnings.end());
  while (seen_.size() > kMostWarnings) seen_.erase(std::prev(seen_.end()));
}

void PointWarnings::print() const {
  for (const std::string& warning : seen_) warn("at some points: " + warning);
}

}  // namespace aessim
