#include <fmt/format.h>
#include <fmt/ranges.h>

#include "models/design/error.h"
#include "sim/flows/synth/cell_sizing.h"
#include "sim/flows/synth/scripts.h"

namespace aessim {
namespace {

/// ABC's usual `dc2` is left out. It keeps only a module's greatest depth, and so turns look-ahead
/// logic back into ripple chains, for next to no area.
constexpr const char* kAbcScript = "+strash;&get,-n;&dch;&nf;&put";

/// Yosys maps no latches of its own accord.
std::string latch_mapping(const CellLibrary& library, const std::string& files) {
  if (!library.latch) {
    throw InputError(
        fmt::format("{}: the library has no latch, and a clock gate needs one. Set "
                    "architecture.clock_gating to false",
                    files));
  }
  const LatchCell& latch = *library.latch;
  std::string pins =
      fmt::format(".{}(D), .{}(Q)", plain_name(latch.data, files), plain_name(latch.output, files));
  for (const PinLevel& tie : latch.ties)
    pins += fmt::format(", .{}(1'b{:d})", plain_name(tie.pin, files), tie.level);
  std::string text;
  for (const bool opens_high : {false, true}) {
    text += fmt::format(
        "module \\$_DLATCH_{}_ (input E, D, output Q);\n  wire not_E;\n"
        "  \\$_NOT_ inverter (.A(E), .Y(not_E));\n  {} _TECHMAP_REPLACE_ (.{}({}), "
        "{});\nendmodule\n",
        opens_high ? 'P' : 'N', plain_name(latch.name, files), plain_name(latch.opens.pin, files),
        opens_high == latch.opens.level ? "E" : "not_E", pins);
  }
  return text;
}

/// An enable has the whole cycle to reach its clock gate's latch, and goes no further in time.
constexpr const char* kClockGateTiming =
    "set latches [get_cells -filter {{ref_name == {0}}} *]\n"
    "foreach latch $latches {{\n"
    "  set_max_delay 1000 -to [$latch find_pin {1}]\n"
    "  set_false_path -through [$latch find_pin {2}]\n"
    "}}\n";

/// The kinds of cell in the design. Throws InputError unless the library has each.
std::set<std::string, std::less<>> checked_kinds(const FlatCells& design,
                                                 const CellLibrary& library,
                                                 const std::string& files) {
  std::set<std::string, std::less<>> kinds{plain_name(library.buffer, files), library.flip_flop};
  for (const FlatCells::Cell& cell : design.cells) kinds.insert(cell.kind);
  for (const std::string& kind : kinds) {
    if (library.groups.find("cell", kind) == nullptr)
      throw InputError(fmt::format("{}: the library has no cell for the design's {}", files, kind));
    plain_name(kind, files);
  }
  return kinds;
}

/// Each module's logic is mapped on its own, and with no regard to its loads.
FlatCells mapped_modules(const Flow& flow, const RtlSource& source, const Workspace& work) {
  // ABC starts again for each module, and reads this form of a library far more quickly.
  work.run(kAbc, {"-s", "-c",
                  fmt::format("read_lib -w {}; write_library gates.genlib", kMappingLibrary)});
  if (source.has_latches)
    work.write("latches.v", latch_mapping(flow.library(), flow.liberty.names()));
  const std::string script = fmt::format(
      "{read}; {synthesis} -top {top}; {latches}dfflibmap -liberty {library}; "
      "abc -genlib {here}/gates.genlib -script {abc}; opt_clean -purge; write_json modules.json",
      fmt::arg("read", source.read_command()), fmt::arg("synthesis", flow.synthesis),
      fmt::arg("top", source.top),
      fmt::arg("latches", source.has_latches ? "techmap -map latches.v; opt_clean; " : ""),
      fmt::arg("library", kMappingLibrary), fmt::arg("here", Workspace::kHere),
      fmt::arg("abc", kAbcScript));
  work.run(kYosys, {"-p", script});
  return FlatCells(work.path_of("modules.json"));
}

}  // namespace

Measurement map_to_cells(const Flow& flow, const RtlSource& source, const Workspace& work) {
  const CellLibrary& library = flow.library();
  const std::string files = flow.liberty.names();
  if (!source.untimed.empty()) {
    throw InputError(
        fmt::format("{} has {}. The flow for standard cells times only paths between flip-flops on "
                    "the rising edge of an input, gated or not.",
                    source.top, source.untimed));
  }
  work.write(kMappingLibrary, library.mapping_text());
  FlatCells design = mapped_modules(flow, source, work);
  checked_kinds(design, library, files);
  buffer_and_size(design, source.clocks, library, work);
  work.write(kCellVerilogFile, design.verilog());
  work.write(kNetlistFile, design.json());

  const std::set<std::string, std::less<>> used = checked_kinds(design, library, files);
  std::map<std::string, double> areas;
  for (const std::string& kind : used)
    areas[kind] = area_of_cell(*library.groups.find("cell", kind));
  double area = 0;
  for (const FlatCells::Cell& cell : design.cells) area += areas.at(cell.kind);
  work.write(kLibertyFile, library.text_with(used));

  std::string gate_timing;
  if (const auto& latch = library.latch; source.has_latches && latch)
    gate_timing = fmt::format(kClockGateTiming, latch->name, latch->data, latch->output);
  work.write("timing.tcl",
             fmt::format("read_liberty {}\nread_verilog {}\nlink_design {}\n"
                         "set clocks [get_ports {{{}}}]\n"
                         "create_clock -name clk -period 1000 $clocks\n"
                         "set inputs [delete_from_list [all_inputs] $clocks]\n"
                         "set_input_delay -clock clk 0 $inputs\n"
                         "set_driving_cell -lib_cell {} -pin {} $inputs\n{}"
                         "puts \"Worst slack: [expr [sta::worst_slack -max]]\"\n",
                         kLibertyFile, kCellVerilogFile, source.top, fmt::join(source.clocks, " "),
                         plain_name(library.flip_flop, files),
                         plain_name(library.flip_flop_output, files), gate_timing));
  const std::string timing = work.run(kOpenSta, {"-no_splash", "-exit", "timing.tcl"});
  // OpenSTA goes on after an error, and still exits with 0.
  if (const std::size_t error = timing.find("Error:"); error != std::string::npos)
    throw InputError("sta failed: " + timing.substr(error, timing.find('\n', error) - error));
  Measurement measured;
  measured.area[cost::kGates] = area / library.nand2_area;
  measured.period_ns = (1000 - figure_after(timing, "Worst slack")) * library.units.nanoseconds;
  return measured;
}

}  // namespace aessim
