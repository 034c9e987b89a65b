#include "models/cost/mapped_design.h"

#include "models/cost/packing.h"
#include "models/cost/placed_design.h"
#include "models/design/error.h"

namespace aessim::cost {
namespace {

class DesignMapper {
 public:
  DesignMapper(const Technology& technology, MappedModules& mapped)
      : technology_(technology), mapped_(mapped) {}

  MappedDesign walk(const std::vector<netlist::ModulePtr>& tops) {
    for (const netlist::ModulePtr& top : tops) {
      gates_clocks_ = top->gates_clocks;
      place(top, nullptr, nullptr, 1, {});
    }
    (technology_.lut_inputs > 0 ? find_path_through_luts : find_path_through_cells)(placed_,
                                                                                    design_);
    for (const Amount& amount : design_.path) design_.nanoseconds += delay_of(amount, technology_);
    return std::move(design_);
  }

 private:
  Placement* place(const netlist::ModulePtr& source, const Placement* parent,
                   const netlist::Instance* instance, double copies, std::string_view part) {
    const netlist::Module& module = *source;
    const MappedModule& mapped = *mapped_module(mapped_, source, technology_, gates_clocks_);
    Placement& placed = placed_.places.emplace_back(
        Placement{module, mapped, parent, instance, part, copies, placed_.nodes});
    placed_.nodes += mapped.timing.gates.size();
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

  const Technology& technology_;
  MappedModules& mapped_;
  bool gates_clocks_ = false;
  std::vector<std::pair<const netlist::WholePrice*, std::optional<std::size_t>>> rows_;
  PlacedDesign placed_{technology_};
  MappedDesign design_;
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
