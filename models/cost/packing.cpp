#include "models/cost/packing.h"

#include <cmath>

namespace aessim::cost {
namespace {

/// A carry gets onto its chain, and off it again, through a slice or a cell at each end.
constexpr double kCellsPerCarryChain = 4;
/// More than any held-out design's LUTs were underestimated by on iCE40.
constexpr double kMargin = 1.05;

/// One module in one place of the hierarchy.
class Packer {
 public:
  Packer(const MappedModules& all, const MappedModule& mapped, const Packer* parent,
         const netlist::Instance* instance)
      : all_(all),
        mapped_(mapped),
        parent_(parent),
        instance_(instance),
        readers_(mapped.graph.gates.size()) {
    const GateGraph& graph = mapped.graph;
    for (GateId id = 0; id < graph.gates.size(); ++id) {
      const Gate& gate = graph.gates[id];
      const auto read = [&](GateId input) { readers_[input] += gate.width; };
      for (const GateId leaf : mapped.cuts[id]) read(leaf);
      if (!graph.live[id] || gate.is_logic()) continue;
      const bool gathers = gate.kind == Gate::Kind::wiring && gate.width > 1;
      for (std::size_t i = 0; i < gate.input_count; ++i)
        gathers ? void(++readers_[gate.inputs[i] / 2]) : read(gate.inputs[i] / 2);
    }
    for (const netlist::CellId cell : graph.sinks)
      graph.each_gate_of(cell, [&](GateId id) { readers_[id] += graph.gates[id].width; });
  }

  void add_to(Survey& surveyed, double copies) const {
    const GateGraph& graph = mapped_.graph;
    const netlist::Module& module = mapped_.module;
    for (GateId id = 0; id < graph.gates.size(); ++id) {
      const Gate& gate = graph.gates[id];
      if (gate.kind == Gate::Kind::flip_flop && graph.live[id])
        surveyed.paired_flip_flops += copies * gate.width * own_luts(gate.inputs[0] / 2);
    }
    for (netlist::CellId id = 0; id < module.cells.size(); ++id) {
      if (module.live[id] && module.cells[id].op == netlist::Op::add)
        surveyed.carry_chains += copies;
    }
    for (std::size_t number = 0; number < module.instances.size(); ++number) {
      const netlist::Instance& inner = module.instances[number];
      const auto child = all_.find(inner.module);
      if (graph.live_instances[number] && child != all_.end())
        Packer(all_, child->second, this, &inner).add_to(surveyed, copies * inner.copies);
    }
  }

 private:
  /// The share of a gate's bits that come straight from a LUT, and have only one reader.
  [[nodiscard]] double own_luts(GateId id) const {
    const Gate& gate = mapped_.graph.gates[id];
    if (readers_[id] > gate.width) return 0;
    if (mapped_.cuts[id].size > 0) return 1;
    if (gate.kind == Gate::Kind::wiring) {
      double sum = 0;
      for (std::size_t i = 0; i < gate.input_count; ++i) sum += own_luts(gate.inputs[i] / 2);
      return sum / gate.input_count;
    }
    if (gate.kind != Gate::Kind::source) return 0;
    const netlist::Cell& cell = mapped_.module.cells[gate.cell];
    if (cell.op == netlist::Op::input && parent_ != nullptr) {
      const netlist::CellId given = instance_->inputs[cell.value];
      const bool is_shared =
          parent_->mapped_.module.cells[given].bits < cell.bits * instance_->copies;
      return is_shared ? 0 : parent_->own_luts_of_cell(given);
    }
    if (cell.op != netlist::Op::result) return 0;
    const netlist::Instance& inner = mapped_.module.instances[cell.value];
    const auto child = all_.find(inner.module);
    if (child == all_.end()) return inner.module->clocked ? 0 : 1;
    return Packer(all_, child->second, nullptr, nullptr)
        .own_luts_of_cell(inner.module->outputs[cell.port].cell);
  }

  [[nodiscard]] double own_luts_of_cell(netlist::CellId cell) const {
    double sum = 0;
    mapped_.graph.each_gate_of(cell, [&](GateId id) { sum += own_luts(id); });
    return sum / std::max(mapped_.graph.nets[cell].count, 1U);
  }

  const MappedModules& all_;
  const MappedModule& mapped_;
  const Packer* parent_;
  const netlist::Instance* instance_;
  /// For each gate, the readers of all its bits together.
  std::vector<int> readers_;
};

}  // namespace

void survey_packing(const netlist::ModulePtr& top, const MappedModules& mapped, Survey& surveyed) {
  Packer(mapped, mapped.at(top), nullptr, nullptr).add_to(surveyed, 1);
}

std::optional<std::uint64_t> logic_cells(const Survey& surveyed, const Area& total,
                                         Packing packing) {
  if (packing == Packing::unknown) return std::nullopt;
  double cells =
      static_cast<double>(total.luts.value_or(0)) + kCellsPerCarryChain * surveyed.carry_chains;
  if (packing == Packing::shared)
    cells += std::max(static_cast<double>(total.ffs.value_or(0)) - surveyed.paired_flip_flops, 0.0);
  return static_cast<std::uint64_t>(std::min(std::ceil(kMargin * cells), 1e18));
}

}  // namespace aessim::cost
