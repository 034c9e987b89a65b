#include "models/netlist/clock_gates.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace aessim::netlist {
namespace {

/// A gate takes about as much from the clock as two flip-flops do.
constexpr int kLeastGatedBits = 4;

}  // namespace

std::vector<ClockGate> clock_gates(const Module& module) {
  std::vector<ClockGate> gates;
  std::map<std::tuple<CellId, CellId, std::string_view>, std::size_t> numbers;
  for (CellId id = 0; id < module.cells.size(); ++id) {
    const Cell& cell = module.cells[id];
    if (cell.op != Op::reg || !module.live[id] || module.cells[cell.inputs[1]].op == Op::constant)
      continue;
    const auto [number, is_new] = numbers.try_emplace(
        {cell.inputs[1], cell.inputs[2], module.scopes[cell.scope].region}, gates.size());
    if (is_new) gates.push_back({cell.inputs[1], cell.inputs[2], {}});
    gates[number->second].registers.push_back(id);
  }
  const auto is_too_small = [&](const ClockGate& gate) {
    int bits = 0;
    for (const CellId id : gate.registers) bits += module.cells[id].bits;
    return bits < kLeastGatedBits;
  };
  gates.erase(std::remove_if(gates.begin(), gates.end(), is_too_small), gates.end());
  return gates;
}

bool has_gated_words(const Memory& memory) {
  return memory.kind == Memory::Kind::flip_flops && memory.bits >= kLeastGatedBits;
}

}  // namespace aessim::netlist
