#pragma once

#include <memory>

#include "models/cost/lut_mapper.h"
#include "models/cost/technology.h"

namespace aessim::cost {

/// So many of a technology's row, in one part of a design.
struct Amount {
  std::string_view part;
  std::size_t row = 0;
  double count = 0;
};

/// One module in a technology's own cells. Its instances are not looked into.
struct MappedModule {
  /// An FPGA's flip-flops have enables of their own, which stand in for any clock gates.
  MappedModule(const netlist::Module& source, const Technology& technology, bool gates_clocks);

  /// The row of a LUT or a gate.
  [[nodiscard]] std::size_t row_of(GateId id) const;

  const netlist::Module& module;
  bool in_luts;
  bool has_clock_gates;
  /// For each cell, whether it is a register behind one.
  std::vector<bool> gated;
  GateGraph graph;
  /// For each gate that is a cell of logic, what it reads. Others have nothing.
  std::vector<Cut> cuts;
  /// For each gate, how many inputs one of its bits drives.
  std::vector<float> loads;
  std::vector<LutDelay> delays;
  std::vector<Amount> amounts;
};

/// The four-way multiplexers in series that read a memory.
double memory_mux_depth(std::uint64_t words);

void add_amount(std::vector<Amount>& amounts, const Amount& more);

}  // namespace aessim::cost
