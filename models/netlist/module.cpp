#include "models/netlist/module.h"

#include <algorithm>

namespace aessim::netlist {

std::uint64_t Table::at(std::uint64_t index) const {
  const auto found = std::partition_point(entries.begin(), entries.end(),
                                          [=](const Entry& entry) { return entry.index < index; });
  return found != entries.end() && found->index == index ? found->value : otherwise;
}

int Memory::address_bits() const { return bits_for(words - 1); }

int Module::port_bits(std::string_view port) const {
  for (const CellId id : inputs) {
    if (cells[id].name == port) return cells[id].bits;
  }
  for (const Output& output : outputs) {
    if (output.name == port) return cells[output.cell].bits;
  }
  return 0;
}

bool Module::is_live(const Instance& instance) const {
  return std::any_of(instance.results.begin(), instance.results.end(),
                     [this](CellId result) { return live[result]; });
}

const Section* Module::section_of(CellId cell) const {
  const auto after = std::partition_point(sections.begin(), sections.end(),
                                          [=](const Section& each) { return each.first <= cell; });
  return after == sections.begin() ? nullptr : &*std::prev(after);
}

void Module::sweep() {
  live.assign(cells.size(), false);
  clocked = uses_block_ram = false;
  std::vector<CellId> pending;
  const auto reach = [&](const CellIds& reached) {
    for (const CellId id : reached) {
      if (!live[id]) pending.push_back(id);
      live[id] = true;
    }
  };
  for (const Output& output : outputs) reach({output.cell});
  while (!pending.empty()) {
    const Cell& cell = cells[pending.back()];
    pending.pop_back();
    reach(cell.inputs);
    if (cell.op == Op::reg) clocked = true;
    if (cell.op == Op::read) {
      const Memory& memory = memories[cell.value];
      reach(memory.write);
      clocked = clocked || memory.contents.empty();
      uses_block_ram = uses_block_ram || memory.kind == Memory::Kind::block_ram;
    }
    if (cell.op == Op::result) {
      const Instance& instance = instances[cell.value];
      reach(instance.inputs);
      clocked = clocked || instance.module->clocked;
      uses_block_ram = uses_block_ram || instance.module->uses_block_ram;
    }
  }
}

}  // namespace aessim::netlist
