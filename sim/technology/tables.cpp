#include "sim/technology/tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "sim/io/installation.h"
#include "sim/text/words.h"
#include "sim/yaml/presets.h"
#include "sim/yaml/values.h"
#include "sim/yaml/yaml.h"

namespace aessim {
namespace {

using cost::kItems;
using cost::kResources;

constexpr std::uint64_t kTableVersion = 1;
constexpr double kLargestPrice = 1e9;
constexpr std::string_view kDelayColumn = "ns";

/// The prices that each column fills, in the columns' order.
std::vector<cost::PerItem*> read_columns(const Node& columns, cost::Technology& technology) {
  std::vector<std::string_view> names;
  names.reserve(kResources.size() + 1);
  for (const cost::Resource& resource : kResources) names.push_back(resource.name);
  names.push_back(kDelayColumn);

  std::vector<cost::PerItem*> targets;
  for (const Node& column : as_list(columns)) {
    const std::size_t index = as_choice(column, names);
    cost::PerItem* target =
        index < kResources.size() ? &technology.prices[index].emplace() : &technology.nanoseconds;
    if (std::count(targets.begin(), targets.end(), target) != 0) column.fail("is listed twice");
    targets.push_back(target);
  }
  if (targets.size() < 2 ||
      std::count(targets.begin(), targets.end(), &technology.nanoseconds) == 0) {
    columns.fail("needs ns, and at least one of luts, ffs, brams and gate_equivalents");
  }
  return targets;
}

void read_prices(const Node& prices, const std::vector<cost::PerItem*>& columns) {
  std::vector<std::string_view> names;
  names.reserve(kItems.size());
  for (const cost::ItemInfo& item : kItems) names.push_back(item.name);
  expect_keys(prices, names);
  for (std::size_t item = 0; item < names.size(); ++item) {
    const Node& row = prices.at(names[item]);
    if (as_list(row).size() != columns.size()) {
      row.fail(fmt::format("needs {} numbers, one for each column", columns.size()));
    }
    for (std::size_t column = 0; column < columns.size(); ++column) {
      const double value = as_number(row.children[column]);
      if (value > kLargestPrice) row.children[column].fail("is more than the limit, 1e9");
      columns[column]->values[item] = value;
    }
  }
}

}  // namespace

cost::Technology read_technology(const std::filesystem::path& file) {
  const Node document = read_yaml_file(file.string());
  if (!document.is_map())
    document.fail("a technology table is a map with flow, clock, columns and prices");
  expect_version(document, kTableVersion);
  expect_keys(document, {"version", "name", "description", "flow", "clock", "columns", "prices"});

  cost::Technology technology;
  const Node* name = document.find("name");
  technology.name = name != nullptr ? folded(as_text(*name)) : file.stem().string();
  if (const Node* description = document.find("description"))
    technology.description = as_text(*description);
  technology.flow = as_text(document.at("flow"));
  const std::vector<std::string_view> clocks{"routed", "unrouted", "estimated"};
  technology.clock = clocks[as_choice(document.at("clock"), clocks)];
  read_prices(document.at("prices"), read_columns(document.at("columns"), technology));
  if (technology.nanoseconds[cost::Item::register_bit] < 0.001) {
    document.at("prices.register_bit")
        .fail("needs a delay of at least 0.001 ns: every path has a register");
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
  static std::map<std::string, cost::Technology> loaded;
  const std::string name = lasting_technology_name(reference);
  auto found = loaded.find(name);
  if (found == loaded.end()) {
    const std::filesystem::path file =
        name.front() == '/' ? name : (technology_folder() / (name + ".yaml")).string();
    found = loaded.emplace(name, read_technology(file)).first;
  }
  return found->second;
}

const cost::Technology& load_technology(const std::string& name) {
  return load_technology(Node::scalar(name, origin_named("technology")));
}

std::string technology_text(const cost::Technology& technology) {
  std::string columns;
  for (std::size_t i = 0; i < kResources.size(); ++i) {
    if (technology.prices[i]) columns += fmt::format("{}, ", kResources[i].name);
  }
  std::string text = fmt::format(
      "# Fitted by `aessim characterize`. docs/cost-model.md explains each row.\n"
      "version: {}\nname: {}\ndescription: {}\nflow: {}\nclock: {}\ncolumns: [{}{}]\nprices:\n",
      kTableVersion, flow_scalar(technology.name), flow_scalar(technology.description),
      flow_scalar(technology.flow), technology.clock, columns, kDelayColumn);
  for (std::size_t item = 0; item < kItems.size(); ++item) {
    text += fmt::format("  {:<19} [", fmt::format("{}:", kItems[item].name));
    for (const std::optional<cost::PerItem>& prices : technology.prices) {
      if (prices) text += fmt::format("{:.3f}, ", prices->values[item]);
    }
    text += fmt::format("{:.3f}]\n", technology.nanoseconds.values[item]);
  }
  return text;
}

}  // namespace aessim
