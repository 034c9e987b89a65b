#pragma once

#include <cstddef>
#include <cstdint>

#include "models/circuits/found/gate_list.h"

namespace aessim::search {

using circuits::found::GateList;

/// In thirds of a NAND. A NAND counts for a little more, so that fewer gates win a tie.
int area_of(const GateList& circuit);
/// The most gates between an input and an output.
int depth_of(const GateList& circuit);

struct Annealing {
  std::uint64_t moves = 0;
  /// A deeper circuit is not returned, unless it is the first.
  int most_depth = 0;
  /// In units of area. The walk cools from one to the other.
  double hot = 0;
  double cold = 0;
  std::uint32_t seed = 1;
};

/// The smallest circuit that is met on a random walk from `first`, all of whose steps keep the
/// outputs. Each step makes one net in another way, from up to two new gates, wherever an output
/// depends on it. A circuit of more than eight inputs must have only XORs.
GateList annealed(const GateList& first, const Annealing& annealing);

}  // namespace aessim::search
