#pragma once

#include <string>
#include <vector>

namespace aessim::bench {

using Words = std::vector<std::string>;

/// What a whole run of aessim cost, its start included.
struct RunCost {
  double cpu_seconds = 0;
  double wall_seconds = 0;
  double peak_mebibytes = 0;
};

/// `design` is a preset's name, and then a KEY=VALUE for each --set.
RunCost measure_aessim(const Words& design);

/// The same for any command, given by the words after the program's name.
RunCost measure_command(const Words& arguments);
/// Runs such a command, and returns what it printed.
std::string aessim_output(const Words& arguments);

/// Exports a design's Verilog, compiles it with Verilator, and returns the program.
std::string build_verilated(const Words& design);

/// These give blocks a second of CPU time.
double measure_verilated(const std::string& program, bool chained);
double measure_openssl(const std::string& cipher);

}  // namespace aessim::bench
