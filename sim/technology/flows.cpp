#include "sim/technology/flows.h"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>

#include "models/design/error.h"
#include "models/netlist/verilog.h"
#include "sim/io/folder.h"
#include "sim/io/output_file.h"
#include "sim/io/process.h"
#include "sim/io/text_file.h"

namespace aessim {
namespace {

constexpr const char* kLiberty = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib";
constexpr const char* kTop = "aes_core";
constexpr double kNand2Area = 24;
/// Buffers matter here: without them, one gate would drive a whole register's enables.
constexpr const char* kAbcScript =
    "+strash;dc2;&get,-n;&dch;&nf;&put;buffer,-p,-N,10;topo;upsize;dnsize";
/// Without a driver, ABC leaves the nets that flip-flops drive unbuffered. The load is in fF.
constexpr const char* kAbcConstraints = "set_driving_cell BUFX2\nset_load 30\n";
/// Modules that were mapped on their own are merged, unchanged, to be counted and timed.
constexpr const char* kFlattenMapped = "setattr -mod -unset keep_hierarchy; flatten";
/// An iCE40 HX8K, less the room that a flip-flop wastes when it cannot share its LUT's cell.
constexpr double kPlaceableCells = 7000;
constexpr double kPlaceableRams = 32;
constexpr Bytes kLargestNetlist{std::uint64_t{1} << 30};

constexpr Tool kYosys{"yosys", "yosys", "-V"};
constexpr Tool kOpenSta{"sta", "opensta", "-version"};
constexpr Tool kNextpnrIce40{"nextpnr-ice40", "nextpnr-ice40", "--version"};

std::string run_tool(const Tool& tool, std::vector<std::string> command, const Workspace& work) {
  if (work.starting) work.starting(tool);
  command.insert(command.begin(), tool.program);
  ProcessOptions options;
  options.folder = work.folder;
  options.package = tool.package;
  options.end_descendants = true;  // Yosys starts ABC.
  const ProcessResult result = run_process(command, options);
  std::string log = result.out + result.err;
  write_file((work.folder / (command.front() + ".log")).string(), log);
  if (result.status == 0) return log;
  constexpr std::size_t kTail = 600;
  throw InputError(fmt::format("{} failed with status {}:\n{}", command.front(), result.status,
                               log.substr(log.size() - std::min(log.size(), kTail))));
}

/// The number that follows the last `label` in a tool's log, after the next colon.
double figure_after(const std::string& log, std::string_view label) {
  const std::size_t colon = log.find(": ", log.rfind(label));
  if (colon == std::string::npos)
    throw InputError(fmt::format("a tool did not report '{}'", label));
  return std::strtod(log.c_str() + colon + 1, nullptr);
}

Measurement map_to_cells(const Flow& flow, const Workspace& work) {
  if (!std::filesystem::exists(kLiberty)) {
    throw InputError(fmt::format("{} is missing. Install the package qflow-tech-osu018", kLiberty));
  }
  write_file((work.folder / "ends.txt").string(), kAbcConstraints);
  const std::string script = fmt::format(
      "read_verilog design.v; {0} -top {1}; dfflibmap -liberty {2}; "
      "abc -liberty {2} -constr ends.txt -script {3}; "
      "{4}; opt_clean -purge; stat -liberty {2}; write_verilog -noattr -simple-lhs mapped.v",
      flow.synthesis, kTop, kLiberty, kAbcScript, kFlattenMapped);
  Measurement measured;
  measured.area[cost::kGates] =
      figure_after(run_tool(kYosys, {"-p", script}, work), "Chip area") / kNand2Area;
  write_file((work.folder / "timing.tcl").string(),
             fmt::format("read_liberty {}\nread_verilog mapped.v\nlink_design {}\n"
                         "create_clock -period 1000 clk\n"
                         "set inputs [delete_from_list [all_inputs] [get_ports clk]]\n"
                         "set_input_delay -clock clk 0 $inputs\n"
                         "set_driving_cell -lib_cell DFFPOSX1 -pin Q $inputs\n"
                         "puts \"Worst slack: [expr [sta::worst_slack -max]]\"\n",
                         kLiberty, kTop));
  const std::string log = run_tool(kOpenSta, {"-no_splash", "-exit", "timing.tcl"}, work);
  measured.period_ns = 1000 - figure_after(log, "Worst slack");
  return measured;
}

/// No package has pins for all of a core's ports, so each input comes from a flip-flop of its own,
/// and the outputs go nowhere.
std::string ice40_harness(const netlist::Module& top) {
  std::string body;
  std::string ports = ".clk(clk)";
  for (const netlist::CellId id : top.inputs) {
    const netlist::Cell& port = top.cells[id];
    body +=
        fmt::format("wire [{0}:0] {1};\nSB_DFF {1}_source [{0}:0] (.C(clk), .D({1}), .Q({1}));\n",
                    port.bits - 1, port.name);
    ports += fmt::format(", .{0}({0})", port.name);
  }
  return fmt::format("module harness(input clk);\n{}{} core({});\nendmodule\n", body, kTop, ports);
}

std::optional<double> route_on_ice40(const Workspace& work) {
  try {
    const std::string log = run_tool(kNextpnrIce40,
                                     {"--hx8k", "--package", "ct256", "--seed", "1",
                                      "--timing-allow-fail", "--json", "harness.json"},
                                     work);
    return 1000 / figure_after(log, "Max frequency for clock");
  } catch (const InputError& error) {
    // It says so when the cells run out.
    if (std::string_view(error.what()).find("ERROR: Unable to") == std::string_view::npos) throw;
    return std::nullopt;
  }
}

Measurement map_to_luts(const Flow& flow, const netlist::Module& top, const Workspace& work) {
  std::string script =
      fmt::format("read_verilog design.v; {}{} -top {}; {}; write_json mapped.json", flow.synthesis,
                  top.uses_block_ram ? "" : " -nobram", kTop, kFlattenMapped);
  if (flow.timer == Flow::Timer::nextpnr) {
    write_file((work.folder / "harness.v").string(), ice40_harness(top));
    script += "; read_verilog harness.v; hierarchy -top harness; flatten; write_json harness.json";
  }
  run_tool(kYosys, {"-p", script}, work);
  const YosysNetlist mapped(read_text_file((work.folder / "mapped.json").string(), kLargestNetlist),
                            kTop);
  Measurement measured;
  const double luts = mapped.count(CellKind::lut) + mapped.count(CellKind::lut_ram);
  const double ffs = mapped.count(CellKind::flip_flop);
  const double rams = mapped.count(CellKind::ram);
  measured.area = {luts, ffs, rams * flow.brams_per_cell, std::nullopt};
  if (flow.timer == Flow::Timer::typical_delays) {
    measured.period_ns = mapped.longest_path(flow.delays);
  } else if (luts + ffs / 2 <= kPlaceableCells && rams <= kPlaceableRams) {
    measured.period_ns = route_on_ice40(work);
  }
  return measured;
}

}  // namespace

const std::vector<Flow>& flows() {
  using Timer = Flow::Timer;
  static const std::vector<circuits::RamShape> spartan_rams{
      {false, 16, 1}, {true, 512, 36}, {true, 1024, 18}, {true, 2048, 9}};
  static const std::vector<Flow> all{
      {"xc7",
       "Xilinx 7 series, in 6-input LUTs and 36 Kb block RAMs",
       "synth_xilinx -family xc7 -flatten -noiopad -noclkbuf -abc9",
       6,
       Timer::typical_delays,
       {0.55, 0.12, 0.2, 0.2, 2.4, 0.55},
       0.5,
       {{false, 32, 6}, {false, 64, 3}, {true, 512, 36}, {true, 1024, 18}, {true, 2048, 9}}},
      {"ice40",
       "Lattice iCE40 HX, in 4-input LUTs and 4 Kb block RAMs",
       "synth_ice40",
       4,
       Timer::nextpnr,
       {},
       1,
       {{true, 256, 16}, {true, 512, 8}, {true, 1024, 4}}},
      {"spartan3a",
       "Xilinx Spartan-3A, in 4-input LUTs and 18 Kb block RAMs",
       "synth_xilinx -family xc3sa -flatten -noiopad -noclkbuf -nowidelut",
       4,
       Timer::typical_delays,
       {0.85, 0.65, 0.3, 0.1, 2.5, 0.7},
       1,
       spartan_rams},
      {"virtex4",
       "Xilinx Virtex-4, in 4-input LUTs and 18 Kb block RAMs",
       "synth_xilinx -family xc4v -flatten -noiopad -noclkbuf -nowidelut",
       4,
       Timer::typical_delays,
       {0.55, 0.2, 0.3, 0.05, 2.1, 0.5},
       1,
       spartan_rams},
      {"osu018", "The OSU 0.18 um standard cells, in NAND2 gate equivalents",
       "synth -flatten -noabc", 0, Timer::opensta},
  };
  return all;
}

std::string Flow::summary() const {
  if (timer == Timer::opensta) {
    return fmt::format("Yosys {}, then ABC with every net buffered; timed by OpenSTA without wires",
                       synthesis);
  }
  return fmt::format(
      "Yosys {} -nobram; {}", synthesis,
      timer == Timer::nextpnr
          ? "placed and routed by nextpnr on an HX8K"
          : fmt::format("timed at an assumed {} ns a LUT and {} ns a net", delays.lut, delays.net));
}

std::string_view Flow::clock() const {
  if (timer == Timer::typical_delays) return "estimated";
  return timer == Timer::nextpnr ? "routed" : "unrouted";
}

std::vector<Tool> Flow::tools() const {
  if (timer == Timer::typical_delays) return {kYosys};
  return {kYosys, timer == Timer::nextpnr ? kNextpnrIce40 : kOpenSta};
}

std::optional<Flow> flow_of(const cost::Technology& technology) {
  for (const Flow& flow : flows()) {
    if (flow.technology == technology.name) return flow;
  }
  return std::nullopt;
}

Measurement synthesize(const Flow& flow, const netlist::Module& top, const Workspace& work) {
  write_file((work.folder / "design.v").string(), netlist::verilog_file(top, kTop, ""));
  return flow.timer == Flow::Timer::opensta ? map_to_cells(flow, work)
                                            : map_to_luts(flow, top, work);
}

Measurement synthesize(const Flow& flow, const netlist::Module& top) {
  const TemporaryFolder folder;
  return synthesize(flow, top, {folder.path()});
}

}  // namespace aessim
