#include "models/cost/mapped_design.h"

#include <algorithm>
#include <cmath>
#include <deque>

#include "models/circuits/whole_priced.h"
#include "models/cost/packing.h"
#include "models/cost/wires.h"
#include "models/design/error.h"

namespace aessim::cost {
namespace {

using netlist::CellId;
using netlist::Gate;
using netlist::Op;

constexpr double kUntimed = -2;
constexpr double kConstant = -1;
/// A RAM's pins are reached as a LUT's are, by a net that takes about this share of a LUT's level.
constexpr double kNetShare = 0.8;
constexpr std::string_view kRegisterPart = "register";
constexpr std::string_view kFanOutPart = "fan-out";

void add_amount(std::vector<Amount>& amounts, const Amount& more) {
  const auto same = std::find_if(amounts.rbegin(), amounts.rend(), [&](const Amount& amount) {
    return amount.row == more.row && amount.part == more.part;
  });
  same == amounts.rend() ? amounts.push_back(more) : void(same->count += more.count);
}

/// A module in one place of the hierarchy. The copies of an instance are one placement.
struct Placement {
  /// An instance is either placed, or priced whole from a row.
  struct Inner {
    Placement* placed = nullptr;
    std::size_t row = 0;
  };

  const netlist::Module& module;
  const MappedModule& mapped;
  Placement* parent;
  const netlist::Instance* instance;
  std::string_view part;  ///< Of its instance.
  std::vector<Inner> inner = std::vector<Inner>(module.instances.size());
  /// For each node of its timing graph.
  std::vector<double> times = std::vector<double>(mapped.timing.gates.size(), kUntimed);

  /// All of a module that should have had a price belongs to the part that its instance is in.
  [[nodiscard]] std::string_view part_of(std::size_t scope) const {
    return module.price && parent != nullptr ? part : module.scopes[scope].part;
  }
};

/// A node in one place of the hierarchy, and when its output settles.
struct Arrival {
  double nanoseconds = kUntimed;
  Placement* place = nullptr;
  GateId node = 0;
};

/// The way into a node's output: where the latest signal comes from, and what it then passes.
struct Hop {
  Arrival from{0};
  Amount passes{};
  double extra = 0;  ///< See TimingGraph::Delay.
};

class DesignMapper {
 public:
  DesignMapper(const Technology& technology, MappedModules& mapped)
      : technology_(technology), mapped_(mapped) {}

  MappedDesign walk(const std::vector<netlist::ModulePtr>& tops) {
    for (const netlist::ModulePtr& top : tops) {
      gates_clocks_ = top->gates_clocks;
      place(top, nullptr, nullptr, 1, {});
    }
    for (Placement& each : places_) time_ends(each);
    for (Arrival at = slowest_; at.place != nullptr;) {
      const Hop hop = hop_into(*at.place, at.node);
      add_amount(design_.path,
                 {kFanOutPart, kFanOut, at.place->mapped.timing.delays[at.node].fan_out});
      add_amount(design_.path, hop.passes);
      if (hop.extra > 0) add_amount(design_.path, {hop.passes.part, extra_row_, hop.extra});
      at = hop.from;
    }
    if (slowest_.place == nullptr) design_.path = {{kRegisterPart, kRegisterBit, 1}};
    add_amount(design_.path, ending_);
    if (technology_.packing != Packing::unknown)
      add_amount(design_.path, {kWiresPart, kSpan, span()});
    for (const Amount& amount : design_.path) design_.nanoseconds += delay_of(amount);
    if (end_module_ != nullptr) {
      const netlist::Section* section = end_module_->section_of(end_cell_);
      design_.path_end = section != nullptr ? section->name : end_module_->name;
    }
    return std::move(design_);
  }

 private:
  Placement* place(const netlist::ModulePtr& source, Placement* parent,
                   const netlist::Instance* instance, double copies, std::string_view part) {
    const netlist::Module& module = *source;
    const MappedModule& mapped = *mapped_module(mapped_, source, technology_, gates_clocks_);
    Placement& placed = places_.emplace_back(Placement{module, mapped, parent, instance, part});
    for (const MappedModule::Count& each : mapped.counts)
      add_amount(design_.amounts, {placed.part_of(each.scope), each.row, each.count * copies});
    for (std::size_t number = 0; number < module.instances.size(); ++number) {
      if (!mapped.graph.live_instances[number]) continue;
      const netlist::Instance& inner = module.instances[number];
      const std::string_view inner_part = placed.part_of(inner.scope);
      const auto& price = inner.module->price;
      if (const auto row = price ? row_of_whole(*price) : std::nullopt) {
        placed.inner[number].row = *row;
        add_amount(design_.amounts, {inner_part, *row, copies * inner.copies * price->units});
      } else if (price && inner.module->uses_block_ram) {
        throw InputError("the technology " + technology_.name +
                         " has block RAM, so its table needs the row " + price->row);
      } else {
        placed.inner[number].placed =
            place(inner.module, &placed, &inner, copies * inner.copies, inner_part);
      }
    }
    return &placed;
  }

  /// A design has many instances of a few modules.
  std::optional<std::size_t> row_of_whole(const netlist::WholePrice& price) {
    for (const auto& [known, row] : rows_) {
      if (known == &price) return row;
    }
    return rows_.emplace_back(&price, technology_.find(price.row)).second;
  }

  /// Once placed, a larger design has longer nets, though long wires are quicker for their length.
  /// This counts the doublings of its LUTs and flip-flops, and is 1 for a thousand.
  [[nodiscard]] double span() const {
    double cells = 0;
    for (const Amount& amount : design_.amounts) {
      const auto& area = technology_.prices[amount.row].area;
      cells += amount.count * (area[kLuts] + area[kFlipFlops]);
    }
    return std::log2(1 + cells / 1000);
  }

  [[nodiscard]] double delay_of(const Amount& amount) const {
    return amount.count * technology_.prices[amount.row].nanoseconds;
  }

  static void keep_later(Arrival& latest, const Arrival& other) {
    if (other.nanoseconds > latest.nanoseconds) latest = other;
  }

  Arrival at_node(Placement& place, GateId node) {
    if (node == 0) return {kConstant};
    if (place.times[node] == kUntimed) {
      const Hop hop = hop_into(place, node);
      place.times[node] =
          hop.from.nanoseconds == kConstant
              ? kConstant
              : hop.from.nanoseconds + delay_of(hop.passes) +
                    delay_of({{}, extra_row_, hop.extra}) +
                    delay_of({{}, kFanOut, place.mapped.timing.delays[node].fan_out});
    }
    return {place.times[node], &place, node};
  }

  Arrival at_cell(Placement& place, CellId cell) {
    return at_node(place, place.mapped.timing.sinks[cell].latest);
  }

  Hop hop_into(Placement& place, GateId id) {
    const TimingGraph& timing = place.mapped.timing;
    const Gate& node = timing.gates[id];
    if (node.kind == Gate::Kind::source) return hop_from_outside(place, node);
    if (node.kind == Gate::Kind::flip_flop) return {{0}, {kRegisterPart, kRegisterBit, 1}};
    Hop hop{{kConstant}};
    for (const Literal input : timing.inputs_of(node))
      keep_later(hop.from, at_node(place, input / 2));
    hop.extra = timing.delays[id].extra;
    if (!node.is_logic() && hop.extra == 0) return hop;
    hop.passes = {place.part_of(node.scope), row_of(node, technology_),
                  node.is_logic() ? timing.delays[id].levels : 0};
    return hop;
  }

  /// An input of the whole design counts as coming from a register.
  Hop hop_from_outside(Placement& place, const Gate& source) {
    const netlist::Module& module = place.module;
    const netlist::Cell& cell = module.cells[source.origin];
    const auto through_port = [&](Placement& other, CellId there) {
      return Hop{at_node(other, other.mapped.timing.sink_of(there, source, cell.bits))};
    };
    if (cell.op == Op::input) {
      if (place.parent == nullptr) return {{0}, {kRegisterPart, kRegisterBit, 1}};
      return through_port(*place.parent, place.instance->inputs[cell.value]);
    }
    const std::string_view part = place.part_of(cell.scope);
    if (cell.op == Op::read) {
      Hop hop{at_cell(place, cell.inputs[0]),
              {part, kMemoryMux, memory_mux_depth(module.memories[cell.value].words)}};
      if (hop.from.nanoseconds == kConstant)
        hop.from = {technology_.prices[kRegisterBit].nanoseconds};
      return hop;
    }
    const netlist::Module& inner = *module.instances[cell.value].module;
    if (Placement* child = place.inner[cell.value].placed)
      return through_port(*child, inner.outputs[cell.port].cell);
    // The delay of a module that has a clock is from that clock, set-up included.
    Hop hop{{inner.clocked ? 0 : kConstant},
            {part, place.inner[cell.value].row, inner.price ? inner.price->depth : 1}};
    const CellId* addend = inner.cells[inner.inputs.back()].name == circuits::kAddendPort
                               ? &module.instances[cell.value].inputs.back()
                               : nullptr;
    for (const CellId input : cell.inputs) {
      if (addend == nullptr || input != *addend) keep_later(hop.from, at_cell(place, input));
    }
    if (addend == nullptr) return hop;
    const Hop added{at_cell(place, *addend),
                    {part, technology_.lut_inputs > 0 ? kLut : kXorBit, 1}};
    const auto settles = [&](const Hop& way) {
      return way.from.nanoseconds == kConstant ? kConstant
                                               : way.from.nanoseconds + delay_of(way.passes);
    };
    return settles(added) > settles(hop) ? added : hop;
  }

  void consider(const Placement& place, CellId cell, const Arrival& arrival, const Amount& ending) {
    if (arrival.nanoseconds == kConstant ||
        arrival.nanoseconds + delay_of(ending) <= slowest_.nanoseconds + delay_of(ending_)) {
      return;
    }
    slowest_ = arrival;
    ending_ = ending;
    end_module_ = &place.module;
    end_cell_ = cell;
  }

  void time_ends(Placement& place) {
    const netlist::ModuleGates& graph = place.mapped.graph;
    const netlist::Module& module = place.module;
    const auto at_pin = [](bool is_enable) {
      return Amount{kRegisterPart, kEnable, is_enable ? 1.0 : 0.0};
    };
    const bool has_luts = technology_.lut_inputs > 0;
    for (const TimingGraph::End& end : place.mapped.timing.ends)
      consider(place, end.cell, at_node(place, end.node), at_pin(end.is_enable));
    for (std::size_t number = 0; number < module.instances.size(); ++number) {
      const netlist::Instance& inner = module.instances[number];
      if (!graph.live_instances[number] || place.inner[number].placed != nullptr ||
          !inner.module->clocked)
        continue;
      for (const CellId input : inner.inputs)
        consider(place, inner.results.front(), at_cell(place, input),
                 has_luts ? Amount{kRegisterPart, kLut, kNetShare} : at_pin(true));
    }
    for (std::size_t number = 0; number < module.memories.size(); ++number) {
      const netlist::CellIds& write = module.memories[number].write;
      for (std::size_t i = 0; i < write.size() && graph.live_memories[number]; ++i) {
        consider(place, write[i], at_cell(place, write[i]), at_pin(i < 2));
      }
    }
  }

  const Technology& technology_;
  MappedModules& mapped_;
  Item extra_row_ = technology_.lut_inputs > 0 ? kSlack : kBoundary;
  bool gates_clocks_ = false;
  std::vector<std::pair<const netlist::WholePrice*, std::optional<std::size_t>>> rows_;
  std::deque<Placement> places_;
  MappedDesign design_;
  Arrival slowest_{0};
  Amount ending_;
  const netlist::Module* end_module_ = nullptr;
  CellId end_cell_ = 0;
};

}  // namespace

const std::shared_ptr<const MappedModule>& mapped_module(MappedModules& mapped,
                                                         const netlist::ModulePtr& module,
                                                         const Technology& technology,
                                                         bool gates_clocks) {
  std::shared_ptr<const MappedModule>& entry = mapped[module];
  if (!entry) entry = map_module(*module, technology, gates_clocks);
  return entry;
}

MappedDesign map_design(const std::vector<netlist::ModulePtr>& tops, const Technology& technology) {
  MappedModules mapped;
  return map_design(tops, technology, mapped);
}

MappedDesign map_design(const std::vector<netlist::ModulePtr>& tops, const Technology& technology,
                        MappedModules& mapped) {
  MappedDesign design = DesignMapper(technology, mapped).walk(tops);
  if (technology.packing == Packing::unknown) return design;
  for (const netlist::ModulePtr& top : tops) count_packing(top, mapped, design);
  return design;
}

}  // namespace aessim::cost
