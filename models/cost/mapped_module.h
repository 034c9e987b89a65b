#pragma once

#include <memory>

#include "models/cost/technology.h"
#include "models/cost/timing_graph.h"

namespace aessim::cost {

/// One module's structure in a technology's own cells. Its instances are not looked into, and it
/// holds no name and no price, so it serves every module that has the same structure.
struct MappedModule {
  /// So many of a row, in one of the module's scopes.
  struct Count {
    std::size_t scope = 0;
    std::size_t row = 0;
    double count = 0;
  };

  netlist::ModuleGates graph;
  std::vector<Count> counts;
  TimingGraph timing;
  /// Only where the technology's packing is known.
  LogicCells luts;

  [[nodiscard]] std::size_t bytes() const;
};

/// An FPGA's flip-flops have enables of their own, which stand in for any clock gates. It is safe
/// on any thread, and a structure that any has mapped lately is not mapped again.
std::shared_ptr<const MappedModule> map_module(const netlist::Module& module,
                                               const Technology& technology, bool gates_clocks);

/// The row of a LUT or a gate.
Item row_of(const netlist::Gate& gate, const Technology& technology);

/// What each bit of a module's input counts as. A narrow one of a module that is priced whole
/// chooses a word there.
double loads_inside(const netlist::Module& module, std::size_t port);

/// The four-way multiplexers in series that read a memory.
double memory_mux_depth(std::uint64_t words);

}  // namespace aessim::cost
