#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "models/netlist/module.h"

namespace aessim::cost {

using GateId = std::uint32_t;

/// A gate's output, doubled, plus 1 if it is inverted. Inverters are free.
using Literal = std::uint32_t;

/// One gate, or eight alike. A data path is followed a byte at a time, which is exact where bytes
/// stay whole, and eight times quicker.
struct Gate {
  enum class Kind : std::uint8_t {
    zero,
    source,     ///< Of a port, an instance or a memory.
    flip_flop,  ///< Its inputs are the next value, the enable and the reset.
    wiring,     ///< A bit of a byte, or a byte of bits.
    and_gate,
    xor_gate,
    mux,
    table
  };

  Kind kind = Kind::zero;
  std::uint8_t width = 1;
  std::uint8_t scope = 0;
  std::uint8_t region = 0;  ///< The first scope that has its region.
  std::uint8_t input_count = 0;
  netlist::CellId cell = 0;
  /// Tells apart gates that are otherwise alike: a table's truth, or which bit wiring takes.
  std::uint64_t function = 0;
  std::array<Literal, 8> inputs{};

  [[nodiscard]] bool is_logic() const { return kind >= Kind::and_gate; }
};

/// One module's own logic as synthesis sees it: constants are folded, gates and flip-flops that are
/// alike are merged, and what nothing reads is marked. Logic comes after the gates that it reads.
struct GateGraph {
  struct Net {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  std::vector<Gate> gates;
  std::vector<bool> live;
  /// For each instance and memory of the module, whether a live gate reads it.
  std::vector<bool> live_instances;
  std::vector<bool> live_memories;
  /// The literals of each cell, from its lowest bit up.
  std::vector<Net> nets;
  std::vector<Literal> literals;
  /// The cells that are read from outside the logic: by outputs, instances and memories.
  std::vector<netlist::CellId> sinks;

  template <typename Visit>
  void each_gate_of(netlist::CellId cell, const Visit& visit) const {
    for (std::uint32_t i = 0; i < nets[cell].count; ++i) visit(literals[nets[cell].first + i] / 2);
  }
};

/// Tables are split into gates of at most `table_inputs` inputs, which is at most 6.
GateGraph lower_to_gates(const netlist::Module& module, int table_inputs);

}  // namespace aessim::cost
