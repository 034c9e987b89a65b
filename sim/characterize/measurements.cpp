#include "sim/characterize/measurements.h"

#include <fmt/format.h>

#include <cctype>

#include "models/design/error.h"
#include "sim/csv/csv.h"

namespace aessim {
namespace {

/// FNV-1a, over all but comments and white space, which cannot change a netlist.
std::string fingerprint_of(const Flow& flow, const Specimen& specimen) {
  const std::string text = flow.summary() + "\n" + specimen.verilog;
  std::uint64_t hash = 0xcbf29ce484222325;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.compare(i, 2, "//") == 0) i = std::min(text.find('\n', i), text.size() - 1);
    const auto byte = static_cast<unsigned char>(text[i]);
    if (std::isspace(byte) == 0) hash = (hash ^ byte) * 0x100000001b3;
  }
  return fmt::format("h{:016x}", hash);
}

std::string figure_text(const std::optional<double>& figure) {
  return figure ? fmt::format("{:.6g}", *figure) : "";
}

}  // namespace

void Measurements::read(const std::filesystem::path& file) {
  std::error_code error;
  if (!std::filesystem::exists(file, error)) return;
  const CsvTable table = read_csv(file.string(), {"technology", "specimen", "fingerprint"});
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const auto text = [&](const char* heading) {
      return std::string(table.text(row, table.column(heading)));
    };
    Row& stored = rows_[{text("technology"), text("specimen")}];
    stored.fingerprint = text("fingerprint");
    for (std::size_t i = 0; i < cost::kResources.size(); ++i) {
      stored.measured.area[i] = table.number(row, table.column(cost::kResources[i].name));
    }
    stored.measured.period_ns = table.number(row, table.column("period_ns"));
  }
}

std::string Measurements::text() const {
  std::vector<std::string> cells{"technology", "specimen"};
  for (const cost::Resource& resource : cost::kResources) cells.emplace_back(resource.name);
  cells.insert(cells.end(), {"period_ns", "fingerprint"});
  std::string text = csv_row(cells);
  for (const auto& [names, row] : rows_) {
    cells = {names.first, names.second};
    for (const std::optional<double>& amount : row.measured.area)
      cells.push_back(figure_text(amount));
    cells.insert(cells.end(), {figure_text(row.measured.period_ns), row.fingerprint});
    text += csv_row(cells);
  }
  return text;
}

const Measurement* Measurements::find(const Flow& flow, const Specimen& specimen) const {
  const auto found = rows_.find({std::string(flow.technology), specimen.name});
  if (found == rows_.end() || found->second.fingerprint != fingerprint_of(flow, specimen))
    return nullptr;
  return &found->second.measured;
}

const Measurement& Measurements::at(const Flow& flow, const Specimen& specimen) const {
  if (const Measurement* measured = find(flow, specimen)) return *measured;
  throw InputError(
      fmt::format("{} has not been synthesised for {} since its Verilog or the flow changed. "
                  "Run aessim characterize",
                  specimen.name, flow.technology));
}

void Measurements::put(const Flow& flow, const Specimen& specimen, const Measurement& measured) {
  // Rounded as the file rounds, so that fresh and stored results fit to the same table.
  Measurement rounded = measured;
  const auto round = [](std::optional<double>& figure) {
    if (figure) figure = std::stod(figure_text(figure));
  };
  for (std::optional<double>& amount : rounded.area) round(amount);
  round(rounded.period_ns);
  rows_[{std::string(flow.technology), specimen.name}] = {fingerprint_of(flow, specimen), rounded};
}

}  // namespace aessim
