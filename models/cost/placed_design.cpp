#include "models/cost/placed_design.h"

namespace aessim::cost {
namespace {

/// A RAM's pins are reached as a LUT's are, by a net that takes about this share of a LUT's level.
constexpr double kNetShare = 0.8;

Amount setup_at(bool is_enable) { return {kRegisterPart, kEnable, is_enable ? 1.0 : 0.0}; }

}  // namespace

void add_amount(std::vector<Amount>& amounts, const Amount& more) {
  const auto same = std::find_if(amounts.rbegin(), amounts.rend(), [&](const Amount& amount) {
    return amount.row == more.row && amount.part == more.part;
  });
  same == amounts.rend() ? amounts.push_back(more) : void(same->count += more.count);
}

std::vector<PathEnd> PlacedDesign::ends() const {
  std::vector<PathEnd> all;
  const Amount into_whole =
      technology.lut_inputs > 0 ? Amount{kRegisterPart, kLut, kNetShare} : setup_at(true);
  for (const Placement& place : places) {
    const netlist::ModuleGates& graph = place.mapped.graph;
    const netlist::Module& module = place.module;
    for (const TimingGraph::End& end : place.mapped.timing.ends)
      all.push_back({{&place, end.node}, end.cell, setup_at(end.is_enable), end.pins});
    for (std::size_t number = 0; number < module.instances.size(); ++number) {
      const netlist::Instance& inner = module.instances[number];
      if (!graph.live_instances[number] || place.inner[number].placed != nullptr ||
          !inner.module->clocked)
        continue;
      for (const netlist::CellId input : inner.inputs) {
        all.push_back({latest_of(place, input), inner.results.front(), into_whole,
                       static_cast<double>(module.cells[input].bits)});
      }
    }
    for (std::size_t number = 0; number < module.memories.size(); ++number) {
      const netlist::Memory& memory = module.memories[number];
      for (std::size_t i = 0; i < memory.write.size() && graph.live_memories[number]; ++i) {
        // The enable and the address reach each word's clock gate, or else each bit.
        const netlist::CellId input = memory.write[i];
        const int pins = i < 2 && graph.rules.gates_clocks ? module.cells[input].bits : memory.bits;
        all.push_back({latest_of(place, input), input, setup_at(i < 2),
                       static_cast<double>(memory.words) * pins});
      }
    }
  }
  return all;
}

}  // namespace aessim::cost
