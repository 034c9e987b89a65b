#include "models/netlist/regions.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace aessim::netlist {
namespace {

/// A net that one region reads from another.
struct Crossing {
  std::string_view from;
  std::string_view to;
  CellId net = 0;
};

/// Ports are in no region, and a slice is where its whole is.
std::string_view region_of(const Module& module, CellId id) {
  const Cell& cell = module.cells[id];
  if (cell.op == Op::slice) return region_of(module, cell.inputs[0]);
  return cell.op == Op::input ? "" : module.scopes[cell.scope].region;
}

/// Slices cross on their own, as synthesis would keep all the logic behind a port that is read in
/// part. Where they add up to the whole, the whole crosses in their place.
void join_slices(const Module& module, std::vector<Crossing>& crossings) {
  std::map<std::pair<std::string_view, CellId>, std::vector<bool>> covered;
  const auto whole_of = [&](const Crossing& crossing) {
    const Cell& cell = module.cells[crossing.net];
    return std::pair(crossing.to, cell.op == Op::slice ? cell.inputs[0] : crossing.net);
  };
  for (const Crossing& crossing : crossings) {
    const Cell& cell = module.cells[crossing.net];
    std::vector<bool>& bits = covered[whole_of(crossing)];
    bits.resize(static_cast<std::size_t>(module.cells[whole_of(crossing).second].bits));
    std::fill_n(bits.begin() + static_cast<int>(cell.op == Op::slice ? cell.value : 0), cell.bits,
                true);
  }
  for (Crossing& crossing : crossings) {
    const std::vector<bool>& bits = covered[whole_of(crossing)];
    if (std::count(bits.begin(), bits.end(), false) == 0) crossing.net = whole_of(crossing).second;
  }
}

std::vector<Crossing> crossings_in(const Module& module) {
  std::vector<Crossing> crossings;
  std::set<std::pair<std::string_view, CellId>> seen;
  std::vector<std::pair<std::string_view, CellId>> pending;
  const auto reads = [&](std::string_view reader, const CellIds& inputs) {
    for (const CellId input : inputs) {
      if (seen.emplace(reader, input).second) pending.emplace_back(reader, input);
    }
  };
  for (const Output& output : module.outputs) reads("", {output.cell});
  while (!pending.empty()) {
    const auto [reader, id] = pending.back();
    pending.pop_back();
    const Cell& cell = module.cells[id];
    const Cell& whole = cell.op == Op::slice ? module.cells[cell.inputs[0]] : cell;
    const bool anywhere = whole.is_wiring() || whole.op == Op::constant;
    const std::string_view region = anywhere ? reader : region_of(module, id);
    if (region != reader) crossings.push_back({region, reader, id});
    reads(region, cell.inputs);
    if (cell.op == Op::read) reads(region, module.memories[cell.value].write);
    if (cell.op == Op::result) reads(region, module.instances[cell.value].inputs);
  }
  join_slices(module, crossings);
  return crossings;
}

/// Both modules keep the whole list of cells, so numbers stay as they are, and each sweeps away
/// what is the other's.
Instance moved_out(const Module& whole, const std::vector<Crossing>& crossings,
                   std::string_view region, Module& outer) {
  std::set<CellId> entering;
  std::set<CellId> leaving;
  for (const Crossing& crossing : crossings) {
    if (crossing.from == region) leaving.insert(crossing.net);
    if (crossing.to == region) entering.insert(crossing.net);
  }
  auto inner = std::make_shared<Module>(whole);
  inner->name = fmt::format("{}_{}", outer.name, region);
  inner->purpose = fmt::format("The {}'s {}.", outer.name, region);
  std::replace(inner->purpose.begin(), inner->purpose.end(), '_', ' ');
  inner->inputs.assign(entering.begin(), entering.end());
  inner->outputs.clear();
  for (std::size_t i = 0; i < inner->inputs.size(); ++i) {
    Cell& cell = inner->cells[inner->inputs[i]];
    cell = {Op::input, cell.scope, 0, cell.bits, i, {}, cell.name};
  }
  const auto no_region = static_cast<std::uint8_t>(outer.scopes.size());
  outer.scopes.push_back({region});
  Instance instance{inner, std::string(region), 1, no_region, inner->inputs};
  for (const CellId id : leaving) {
    Cell& cell = outer.cells[id];
    inner->outputs.push_back({cell.name, id});
    cell = {Op::result,
            no_region,
            static_cast<std::uint16_t>(instance.results.size()),
            cell.bits,
            outer.instances.size(),
            {},
            cell.name};
    instance.results.push_back(id);
  }
  for (Scope& scope : inner->scopes) scope.region = "";
  inner->sweep();
  return instance;
}

}  // namespace

std::vector<CellId> nets_between_regions(const Module& module) {
  std::vector<CellId> nets;
  for (const Crossing& crossing : crossings_in(module)) nets.push_back(crossing.net);
  return nets;
}

Module with_regions_as_modules(const Module& module) {
  Module outer = module;
  const std::vector<Crossing> crossings = crossings_in(module);
  std::set<std::string_view> regions;
  for (const Crossing& crossing : crossings) regions.insert(crossing.from);
  regions.erase("");
  for (const std::string_view region : regions) {
    outer.instances.push_back(moved_out(module, crossings, region, outer));
  }
  outer.sweep();
  return outer;
}

}  // namespace aessim::netlist
