#pragma once

#include <optional>

#include "tests/bench/measure.h"

namespace aessim::bench {

/// A design's exported Verilog under Verilator: its engine if it has a stream, and else its core.
class Verilated {
 public:
  /// Compiles it, unless an earlier run has compiled the same. An engine is given the design's
  /// workload, which should be short.
  explicit Verilated(const Words& design);

  /// Blocks a second of CPU time. Throws unless an engine takes the cycles that aessim gives it.
  [[nodiscard]] double measure() const;

 private:
  Words command_;
  std::optional<Cycles> cycles_;
};

}  // namespace aessim::bench
