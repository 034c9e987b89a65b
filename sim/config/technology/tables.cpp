#include "sim/config/technology/tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "models/circuits/hardware.h"
#include "sim/config/technology/energy_prices.h"
#include "sim/config/technology/version_1.h"
#include "sim/formats/yaml/presets.h"
#include "sim/formats/yaml/values.h"
#include "sim/formats/yaml/yaml.h"
#include "sim/support/io/installation.h"
#include "sim/support/text/words.h"

namespace aessim {
namespace {

using cost::kItems;
using cost::kResources;

constexpr std::uint64_t kTableVersion = 2;
constexpr double kLargestPrice = 1e9;
/// In a table without the row `load`, `fan_out` stands for that too, with this share of its delay.
constexpr double kLoadInFanOut = 0.4;
constexpr std::string_view kDelayColumn = "ns";

/// Each column's place in kResources. The delay's is after them all.
std::vector<std::size_t> read_columns(const Node& columns, cost::Technology& technology) {
  std::vector<std::string_view> names;
  names.reserve(kResources.size() + 1);
  for (const cost::Resource& resource : kResources) names.push_back(resource.name);
  names.push_back(kDelayColumn);

  std::vector<std::size_t> places;
  for (const Node& column : as_list(columns)) {
    const std::size_t place = as_choice(column, names);
    if (std::count(places.begin(), places.end(), place) != 0) column.fail("is listed twice");
    if (place < kResources.size()) technology.has[place] = true;
    places.push_back(place);
  }
  if (places.size() < 2 || std::count(places.begin(), places.end(), kResources.size()) == 0) {
    columns.fail("needs ns, and at least one of luts, ffs, brams and gate_equivalents");
  }
  return places;
}

cost::Price read_price(const Node& row, const std::vector<std::size_t>& columns) {
  if (as_list(row).size() != columns.size()) {
    row.fail(fmt::format("needs {} numbers, one for each column", columns.size()));
  }
  cost::Price price{row.key};
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const double value = as_number(row.children[column]);
    if (value > kLargestPrice) row.children[column].fail("is more than the limit, 1e9");
    (columns[column] < kResources.size() ? price.area[columns[column]] : price.nanoseconds) = value;
  }
  return price;
}

void read_version_1(const Node& prices, const std::vector<std::size_t>& columns,
                    cost::Technology& technology) {
  expect_keys(prices, version_1_rows());
  std::vector<cost::Price> old;
  for (const std::string_view row : version_1_rows())
    old.push_back(read_price(prices.at(row), columns));
  upgrade_version_1(old, technology);
}

/// A module that has no row is priced by its gates, so a table outlives the list of S-boxes.
void read_prices(const Node& document, const std::vector<std::size_t>& columns,
                 cost::Technology& technology) {
  if (technology.has[cost::kLuts]) {
    technology.lut_inputs = static_cast<int>(as_count(document.at("lut_inputs"), 3, 6));
  } else if (const Node* inputs = document.find("lut_inputs")) {
    inputs->fail("needs a column of luts");
  }
  const Node& prices = document.at("prices");
  std::vector<std::string_view> names;
  for (std::size_t row = 0; row < kItems.size(); ++row) {
    if (technology.uses(row) && !kItems[row].is_optional) names.push_back(kItems[row].name);
  }
  const std::size_t required = names.size();
  for (std::size_t row = 0; row < kItems.size(); ++row) {
    if (technology.uses(row) && kItems[row].is_optional) names.push_back(kItems[row].name);
  }
  const std::vector<circuits::WholePriced> modules = circuits::whole_priced();
  for (const circuits::WholePriced& module : modules) names.push_back(module.row);
  names.emplace_back(circuits::kShiftRegisterRow);
  for (const Node& row : as_map(prices)) {
    if (circuits::RamShape::of_row(row.key)) names.push_back(row.key);
  }
  // These priced nets that had no buffers. A table may still have them, and they count for nothing.
  std::vector<std::string_view> allowed = names;
  if (technology.lut_inputs == 0) allowed.insert(allowed.end(), {"reader", "gate_reader"});
  expect_keys(prices, allowed);
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i < required || prices.child(names[i]) != nullptr)
      technology.put(read_price(prices.at(names[i]), columns));
  }
}

std::vector<Node> one_or_more(const Node& node) {
  return node.is_list() ? as_list(node) : std::vector{node};
}

std::string entry_text(std::string_view key, const std::vector<std::string>& values) {
  if (values.size() == 1) return fmt::format("{}: {}\n", key, flow_scalar(values.front()));
  std::string text;
  for (const std::string& value : values) text += fmt::format("  - {}\n", flow_scalar(value));
  return values.empty() ? "" : fmt::format("{}:\n{}", key, text);
}

}  // namespace

cost::Technology read_technology(const std::filesystem::path& file) {
  const Node document = read_yaml_file(file.string());
  if (!document.is_map())
    document.fail("a technology table is a map with flow, clock, columns and prices");
  expect_version(document, kTableVersion);
  const Node* version = document.find("version");
  const bool is_version_1 = version == nullptr || as_count(*version) == 1;
  std::vector<std::string_view> keys{"version", "name",    "description", "flow",
                                     "clock",   "columns", "prices"};
  if (!is_version_1)
    keys.insert(keys.end(), {"lut_inputs", "packing", "liberty", "dont_use", "tools", "energy"});
  expect_keys(document, keys);

  cost::Technology technology;
  const Node* name = document.find("name");
  technology.name = name != nullptr ? folded(as_text(*name)) : file.stem().string();
  if (const Node* description = document.find("description"))
    technology.description = as_text(*description);
  technology.flow = as_text(document.at("flow"));
  const std::vector<std::string_view> clocks{"routed", "unrouted", "estimated"};
  technology.clock = clocks[as_choice(document.at("clock"), clocks)];
  const std::vector<std::size_t> columns = read_columns(document.at("columns"), technology);
  is_version_1 ? read_version_1(document.at("prices"), columns, technology)
               : read_prices(document, columns, technology);
  if (!technology.has[cost::kLuts] && document.at("prices").child("load") == nullptr) {
    technology.prices[cost::kLoad].nanoseconds =
        kLoadInFanOut * technology.prices[cost::kFanOut].nanoseconds;
  }
  if (const Node* packing = document.find("packing")) {
    if (!technology.has[cost::kLuts]) packing->fail("needs a column of luts");
    technology.packing = as_choice(*packing, {"shared", "separate"}) == 0 ? cost::Packing::shared
                                                                          : cost::Packing::separate;
  }
  if (const Node* liberty = document.find("liberty")) {
    if (!technology.has[cost::kGates]) liberty->fail("needs a column of gate_equivalents");
    for (const Node& file : one_or_more(*liberty))
      technology.liberty_files.push_back(as_path(file));
  }
  if (const Node* patterns = document.find("dont_use")) {
    if (technology.liberty_files.empty()) patterns->fail("needs liberty");
    for (const Node& each : one_or_more(*patterns)) technology.dont_use.push_back(as_text(each));
  }
  if (const Node* tools = document.find("tools")) technology.tools = as_text(*tools);
  if (const Node* energy = document.find("energy")) {
    if (!technology.has[cost::kGates] || technology.has[cost::kLuts])
      energy->fail("needs a column of gate_equivalents, and none of luts");
    technology.energy = read_energy_prices(*energy);
  }
  if (technology.prices[cost::kRegisterBit].nanoseconds < cost::kLeastRegisterDelay) {
    document.at("prices.register_bit")
        .fail(fmt::format("needs a delay of at least {} ns: every path has a register",
                          cost::kLeastRegisterDelay));
  }
  return technology;
}

std::filesystem::path technology_folder() { return data_folder() / "configs" / "technology"; }

std::string lasting_technology_name(const Node& reference) {
  // Most runs name a shipped table, and need not search the folder for it.
  std::string name = folded(as_text(reference));
  std::error_code error;
  if (name.find('/') == std::string::npos &&
      std::filesystem::exists(technology_folder() / (name + ".yaml"), error)) {
    return name;
  }
  return std::filesystem::absolute(find_shipped(reference, "technology")).string();
}

const cost::Technology& load_technology(const Node& reference) {
  // Configs point to their tables, so one whose file has changed is kept beside the new.
  static std::map<std::pair<std::string, std::filesystem::file_time_type>, cost::Technology> loaded;
  const std::string name = lasting_technology_name(reference);
  const bool shipped = name.front() != '/';
  std::error_code error;
  const std::pair key(name, shipped ? std::filesystem::file_time_type()
                                    : std::filesystem::last_write_time(name, error));
  auto found = loaded.find(key);
  if (found == loaded.end()) {
    found = loaded
                .emplace(key, read_technology(shipped ? technology_folder() / (name + ".yaml")
                                                      : std::filesystem::path(name)))
                .first;
  }
  return found->second;
}

const cost::Technology& load_technology(const std::string& name) {
  return load_technology(Node::scalar(name, origin_named("technology")));
}

std::string technology_text(const cost::Technology& technology) {
  std::string columns;
  for (std::size_t i = 0; i < kResources.size(); ++i) {
    if (technology.has[i]) columns += fmt::format("{}, ", kResources[i].name);
  }
  std::string fabric;
  if (technology.lut_inputs > 0) fabric = fmt::format("lut_inputs: {}\n", technology.lut_inputs);
  if (technology.packing != cost::Packing::unknown) {
    fabric += fmt::format("packing: {}\n",
                          technology.packing == cost::Packing::shared ? "shared" : "separate");
  }
  fabric += entry_text("liberty", technology.liberty_files);
  fabric += entry_text("dont_use", technology.dont_use);
  if (!technology.tools.empty()) fabric += entry_text("tools", {technology.tools});
  // A fine process has delays of a few picoseconds.
  const int decimals = technology.prices[cost::kRegisterBit].nanoseconds < 0.1 ? 5 : 3;
  std::string text = fmt::format(
      "# Fitted by `aessim characterize`. docs/cost-model.md explains each row.\n"
      "version: {}\nname: {}\ndescription: {}\nflow: {}\nclock: {}\n{}columns: [{}{}]\nprices:\n",
      kTableVersion, flow_scalar(technology.name), flow_scalar(technology.description),
      flow_scalar(technology.flow), technology.clock, fabric, columns, kDelayColumn);
  for (std::size_t row = 0; row < technology.prices.size(); ++row) {
    const cost::Price& price = technology.prices[row];
    if (!technology.uses(row)) continue;
    text += fmt::format("  {:<19} [", price.row + ":");
    for (std::size_t i = 0; i < kResources.size(); ++i) {
      if (technology.has[i]) text += fmt::format("{:.3f}, ", price.area[i]);
    }
    text += fmt::format("{:.{}f}]\n", price.nanoseconds, decimals);
  }
  return technology.energy ? text + energy_prices_text(*technology.energy) : text;
}

}  // namespace aessim
