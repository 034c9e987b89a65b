#pragma once

#include <string>

#include "sim/rtl/bench_plan.h"

namespace aessim::test {

/// Runs a plan's jobs on a core's netlist, as its Verilog test bench does: the first is timed, and
/// the rest have random stalls, early keys and resets. Returns the first fault, or nothing.
std::string drive_core(const Design& design, const circuits::Core& core, const BenchPlan& plan);

}  // namespace aessim::test
