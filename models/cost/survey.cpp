#include "models/cost/survey.h"

#include <algorithm>
#include <cmath>
#include <deque>

#include "models/cost/gate_builder.h"
#include "models/cost/packing.h"
#include "models/design/error.h"

namespace aessim::cost {
namespace {

using netlist::CellId;
using netlist::Op;

constexpr double kUntimed = -2;
constexpr double kConstant = -1;
constexpr std::string_view kRegisterPart = "register";
constexpr std::string_view kFanOutPart = "fan-out";

struct Placement;

/// A gate in one place of the hierarchy, and when its output settles.
struct Arrival {
  double nanoseconds = kUntimed;
  Placement* place = nullptr;
  GateId gate = 0;
};

/// A module in one place of the hierarchy. The copies of an instance are one placement.
struct Placement {
  const MappedModule* mapped = nullptr;
  Placement* parent = nullptr;
  const netlist::Instance* instance = nullptr;
  std::string_view part{};  ///< Of its instance.
  /// For each instance: its placement, or else its row.
  std::vector<Placement*> children{};
  std::vector<std::size_t> rows{};
  std::vector<double> times{};
  std::vector<Arrival> cell_times{};
};

/// The way into a gate's output: where the latest signal comes from, and what it then passes.
struct Hop {
  Arrival from{0};
  Amount passes{};
  Amount slack{};
};

class Surveyor {
 public:
  Surveyor(const Technology& technology, MappedModules& mapped)
      : technology_(technology), mapped_(mapped) {}

  Survey walk(const std::vector<netlist::ModulePtr>& tops) {
    for (const netlist::ModulePtr& top : tops) {
      gates_clocks_ = top->gates_clocks;
      place(top, nullptr, nullptr, 1, {});
    }
    for (Placement& each : places_) time_ends(each);
    for (Arrival at = slowest_; at.place != nullptr;) {
      const Hop hop = hop_into(*at.place, at.gate);
      add_amount(survey_.path, fan_out(*at.place, at.gate));
      add_amount(survey_.path, hop.passes);
      add_amount(survey_.path, hop.slack);
      at = hop.from;
    }
    if (slowest_.place == nullptr) survey_.path = {{kRegisterPart, kRegisterBit, 1}};
    add_amount(survey_.path, ending_);
    for (const Amount& amount : survey_.path) survey_.nanoseconds += delay_of(amount);
    return std::move(survey_);
  }

 private:
  /// All of a module that should have had a price belongs to the part that its instance is in.
  Placement* place(const netlist::ModulePtr& source, Placement* parent,
                   const netlist::Instance* instance, double copies, std::string_view part) {
    const netlist::Module& module = *source;
    const MappedModule& mapped =
        mapped_.try_emplace(source, module, technology_, gates_clocks_).first->second;
    Placement& placed = places_.emplace_back(Placement{&mapped, parent, instance, part});
    placed.times.assign(mapped.graph.gates.size(), kUntimed);
    placed.cell_times.resize(module.cells.size());
    placed.children.resize(module.instances.size());
    placed.rows.resize(module.instances.size());
    for (const Amount& amount : mapped.amounts) {
      add_amount(survey_.amounts,
                 {module.price ? part : amount.part, amount.row, amount.count * copies});
    }
    for (std::size_t number = 0; number < module.instances.size(); ++number) {
      if (!mapped.graph.live_instances[number]) continue;
      const netlist::Instance& inner = module.instances[number];
      const std::string_view inner_part = module.price ? part : module.scopes[inner.scope].part;
      const auto& price = inner.module->price;
      if (const auto row = price ? technology_.find(price->row) : std::nullopt) {
        placed.rows[number] = *row;
        add_amount(survey_.amounts, {inner_part, *row, copies * inner.copies * price->units});
      } else if (price && inner.module->uses_block_ram) {
        throw InputError("the technology " + technology_.name +
                         " has block RAM, so its table needs the row " + price->row);
      } else {
        placed.children[number] =
            place(inner.module, &placed, &inner, copies * inner.copies, inner_part);
      }
    }
    return &placed;
  }

  [[nodiscard]] double delay_of(const Amount& amount) const {
    return amount.count * technology_.prices[amount.row].nanoseconds;
  }

  static Amount fan_out(const Placement& place, GateId gate) {
    const float loads = place.mapped->loads[gate];
    return {kFanOutPart, kFanOut, loads > 1 ? std::log2(loads) : 0};
  }

  static void keep_later(Arrival& latest, const Arrival& other) {
    if (other.nanoseconds > latest.nanoseconds) latest = other;
  }

  Arrival at_gate(Placement& place, GateId gate) {
    if (gate == 0) return {kConstant};
    if (place.times[gate] == kUntimed) {
      const Hop hop = hop_into(place, gate);
      place.times[gate] = hop.from.nanoseconds == kConstant
                              ? kConstant
                              : hop.from.nanoseconds + delay_of(hop.passes) + delay_of(hop.slack) +
                                    delay_of(fan_out(place, gate));
    }
    return {place.times[gate], &place, gate};
  }

  /// A port is as late as its latest bit.
  Arrival at_cell(Placement& place, CellId cell) {
    if (place.cell_times[cell].nanoseconds != kUntimed) return place.cell_times[cell];
    Arrival latest{kConstant};
    place.mapped->graph.each_gate_of(
        cell, [&](GateId gate) { keep_later(latest, at_gate(place, gate)); });
    return place.cell_times[cell] = latest;
  }

  Hop hop_into(Placement& place, GateId id) {
    const MappedModule& mapped = *place.mapped;
    const Gate& gate = mapped.graph.gates[id];
    const std::string_view part = mapped.module.price && place.parent != nullptr
                                      ? place.part
                                      : mapped.module.scopes[gate.scope].part;
    Hop hop{{kConstant}};
    if (gate.kind == Gate::Kind::source)
      return hop_from_outside(place, mapped.module.cells[gate.cell], part);
    if (gate.kind == Gate::Kind::flip_flop) return {{0}, {kRegisterPart, kRegisterBit, 1}};
    if (gate.kind == Gate::Kind::wiring) {
      for (std::size_t i = 0; i < gate.input_count; ++i)
        keep_later(hop.from, at_gate(place, gate.inputs[i] / 2));
      return hop;
    }
    for (const GateId leaf : mapped.cuts[id]) keep_later(hop.from, at_gate(place, leaf));
    hop.passes = {part, mapped.row_of(id), mapped.delays[id].luts};
    hop.slack = {part, kSlack, mapped.delays[id].slack};
    return hop;
  }

  /// An input of the whole design counts as coming from a register.
  Hop hop_from_outside(Placement& place, const netlist::Cell& cell, std::string_view part) {
    const netlist::Module& module = place.mapped->module;
    if (cell.op == Op::input) {
      if (place.parent == nullptr) return {{0}, {kRegisterPart, kRegisterBit, 1}};
      return {at_cell(*place.parent, place.instance->inputs[cell.value])};
    }
    if (cell.op == Op::read) {
      Hop hop{at_cell(place, cell.inputs[0]),
              {part, kMemoryMux, memory_mux_depth(module.memories[cell.value].words)}};
      if (hop.from.nanoseconds == kConstant)
        hop.from = {technology_.prices[kRegisterBit].nanoseconds};
      return hop;
    }
    const netlist::Module& inner = *module.instances[cell.value].module;
    if (Placement* child = place.children[cell.value])
      return {at_cell(*child, inner.outputs[cell.port].cell)};
    // The delay of a module that has a clock is from that clock, set-up included.
    Hop hop{{inner.clocked ? 0 : kConstant},
            {part, place.rows[cell.value], inner.price ? inner.price->depth : 1}};
    for (const CellId input : cell.inputs) keep_later(hop.from, at_cell(place, input));
    return hop;
  }

  void consider(const Placement& place, CellId cell, const Arrival& arrival, bool at_enable) {
    const Amount ending{kRegisterPart, kEnable, at_enable ? 1.0 : 0.0};
    if (arrival.nanoseconds == kConstant ||
        arrival.nanoseconds + delay_of(ending) <= slowest_.nanoseconds + delay_of(ending_)) {
      return;
    }
    slowest_ = arrival;
    ending_ = ending;
    const netlist::Section* section = place.mapped->module.section_of(cell);
    survey_.path_end = section != nullptr ? section->name : place.mapped->module.name;
  }

  void time_ends(Placement& place) {
    const GateGraph& graph = place.mapped->graph;
    const netlist::Module& module = place.mapped->module;
    for (GateId id = 0; id < graph.gates.size(); ++id) {
      const Gate& gate = graph.gates[id];
      if (gate.kind != Gate::Kind::flip_flop || !graph.live[id]) continue;
      for (std::size_t i = 0; i < gate.input_count; ++i) {
        const CellId logic = std::max(gate.cell, graph.gates[gate.inputs[i] / 2].cell);
        consider(place, i == 0 ? logic : gate.cell, at_gate(place, gate.inputs[i] / 2), i > 0);
      }
    }
    for (std::size_t number = 0; number < module.instances.size(); ++number) {
      const netlist::Instance& inner = module.instances[number];
      if (!graph.live_instances[number] || place.children[number] != nullptr ||
          !inner.module->clocked)
        continue;
      for (const CellId input : inner.inputs)
        consider(place, inner.results.front(), at_cell(place, input), true);
    }
    for (std::size_t number = 0; number < module.memories.size(); ++number) {
      const netlist::CellIds& write = module.memories[number].write;
      for (std::size_t i = 0; i < write.size() && graph.live_memories[number]; ++i) {
        consider(place, write[i], at_cell(place, write[i]), i < 2);
      }
    }
  }

  const Technology& technology_;
  MappedModules& mapped_;
  bool gates_clocks_ = false;
  std::deque<Placement> places_;
  Survey survey_;
  Arrival slowest_{0};
  Amount ending_;
};

}  // namespace

Survey survey(const std::vector<netlist::ModulePtr>& tops, const Technology& technology) {
  MappedModules mapped;
  return survey(tops, technology, mapped);
}

Survey survey(const std::vector<netlist::ModulePtr>& tops, const Technology& technology,
              MappedModules& mapped) {
  Survey surveyed = Surveyor(technology, mapped).walk(tops);
  if (technology.packing == Packing::unknown) return surveyed;
  for (const netlist::ModulePtr& top : tops) survey_packing(top, mapped, surveyed);
  return surveyed;
}

}  // namespace aessim::cost
