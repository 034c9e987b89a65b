#pragma once

#include <optional>

#include "tests/bench/measure.h"

namespace aessim::bench {

/// A workload that aessim, Verilator and OpenSSL are each timed on.
struct Case {
  std::string name;
  /// What aessim runs. If `peer` is an engine, aessim runs this as that engine too.
  Words run;
  /// The design whose Verilog Verilator runs.
  Words peer;
  double least_times_verilator = 100;
  std::optional<double> most_times_openssl{};
  bool is_preset = false;
};

inline constexpr const char* kAsEngine = "architecture.stream.width=128";

std::vector<Case> cases();

}  // namespace aessim::bench
