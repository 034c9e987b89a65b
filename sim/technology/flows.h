#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/cost/technology.h"
#include "models/netlist/module.h"
#include "sim/technology/yosys_netlist.h"

namespace aessim {

/// How one technology's figures are measured.
struct Flow {
  enum class Timer { typical_delays, nextpnr, opensta };

  std::string_view technology;
  std::string_view description;
  /// The Yosys command that maps a design.
  std::string_view synthesis;
  int lut_inputs = 0;  ///< 0 for standard cells.
  Timer timer = Timer::typical_delays;
  CellDelays delays{};  ///< For `typical_delays`.
  /// What a table calls one of Yosys's smallest block RAMs.
  double brams_per_cell = 1;
  /// The tiles that Yosys builds RAM from, where a bank is no deeper than one.
  std::vector<circuits::RamShape> rams{};

  /// The flow in words, and the basis of its clock, as a table states them.
  [[nodiscard]] std::string summary() const;
  [[nodiscard]] std::string_view clock() const;
  [[nodiscard]] bool has_block_ram() const { return lut_inputs > 0; }
};

const std::vector<Flow>& flows();

struct Measurement {
  /// For each of cost::kResources that the technology has.
  std::array<std::optional<double>, cost::kResources.size()> area;
  /// None if the design is too large to place.
  std::optional<double> period_ns;
};

/// Runs the tools. The clock is from register to register, where each input port counts as a
/// register. Throws InputError if a tool is missing or fails.
Measurement synthesize(const Flow& flow, const netlist::Module& top);

}  // namespace aessim
