#pragma once

#include <array>

#include "sim/flows/synth/rtl_source.h"

// What the tools are told to do with one top module.

namespace aessim {

struct Measurement {
  /// For each of cost::kResources that the technology has.
  std::array<std::optional<double>, cost::kResources.size()> area;
  /// None if the design is too large to place.
  std::optional<double> period_ns;
  /// As nextpnr packs it, if the flow asks for that.
  std::optional<double> logic_cells{};
};

/// Modules that stand side by side add their areas, and run at the slower one's clock.
void add_module(Measurement& sum, const Measurement& more);

/// The netlist in Yosys's JSON, for any flow.
inline constexpr const char* kNetlistFile = "mapped.json";
/// For standard cells, that netlist as Verilog, and the library's cells that it uses.
inline constexpr const char* kCellVerilogFile = "mapped.v";
inline constexpr const char* kLibertyFile = "cells.lib";

/// These run the tools, and leave the files above in `work`. The clock is from register to
/// register, where each input port counts as a register. They throw InputError if a tool is missing
/// or fails.
Measurement map_to_cells(const Flow& flow, const RtlSource& source, const Workspace& work);
Measurement map_to_luts(const Flow& flow, const RtlSource& source, const Workspace& work);
/// Whichever of those the flow needs.
Measurement synthesize(const Flow& flow, const RtlSource& source, const Workspace& work);
/// The same, keeping no file.
Measurement synthesize(const Flow& flow, const netlist::Module& top);

}  // namespace aessim
