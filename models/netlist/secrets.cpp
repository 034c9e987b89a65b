#include "models/netlist/secrets.h"

#include <algorithm>

namespace aessim::netlist {

bool SecretFinder::is_secret(Secrets& known, const Cell& cell) {
  const Module& module = *known.module;
  const auto any_secret = [&](const CellIds& cells) {
    return std::any_of(cells.begin(), cells.end(), [&](CellId id) { return known.cells[id]; });
  };
  if (cell.op == Op::read) {
    known.memories[cell.value] = any_secret(module.memories[cell.value].write);
    return known.memories[cell.value] || any_secret(cell.inputs);
  }
  if (cell.op != Op::result) return any_secret(cell.inputs);

  const Instance& instance = module.instances[cell.value];
  const Output& output = instance.module->outputs[cell.port];
  if (const ModulePtr& gadget = known.gadgets[cell.value].module)
    return gadget->port_bits(output.name) == 0;
  std::vector<bool> inputs;
  inputs.reserve(instance.inputs.size());
  for (const CellId id : instance.inputs) inputs.push_back(known.cells[id]);
  if (!any_secret(instance.inputs)) return false;
  known.inside[cell.value] = &in(instance.module, inputs);
  return known.inside[cell.value]->cells[output.cell];
}

const Secrets& SecretFinder::in(const ModulePtr& source, const std::vector<bool>& inputs) {
  Secrets& known = found_[{source.get(), inputs}];
  if (known.module) return known;
  const Module& module = *source;
  known = {source,
           std::vector<bool>(module.cells.size()),
           std::vector<bool>(module.memories.size()),
           {},
           std::vector<const Secrets*>(module.instances.size())};
  for (const Instance& instance : module.instances)
    known.gadgets.push_back(module.is_live(instance) ? sharing_.gadget_for(module, instance)
                                                     : Gadget());
  for (std::size_t i = 0; i < inputs.size(); ++i) known.cells[module.inputs[i]] = inputs[i];
  // Registers and wires may read later cells. An instance is asked again though its result is
  // already secret, as more of its inputs may have become so.
  for (bool spread = true; std::exchange(spread, false);) {
    for (CellId id = 0; id < module.cells.size(); ++id) {
      const Cell& cell = module.cells[id];
      if (!module.live[id] || (known.cells[id] && cell.op != Op::result)) continue;
      if (is_secret(known, cell) && !known.cells[id]) spread = known.cells[id] = true;
    }
  }
  return known;
}

}  // namespace aessim::netlist
