#pragma once

#include <string>
#include <vector>

#include "models/design/design.h"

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

/// Runs another program, and returns what it printed. Throws if it fails.
std::string output_of(const Words& command);

/// The words of an aessim command, with those that give it a design.
Words command_for(Words command, const Words& design);
Words joined(Words first, const Words& second);
Design design_of(const Words& design);

/// Blocks a second of CPU time, for AES-128 on buffers of 16 KiB.
double measure_openssl(const CipherSpec& cipher);

}  // namespace aessim::bench
