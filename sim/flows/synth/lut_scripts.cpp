#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "models/design/error.h"
#include "sim/flows/gates/yosys_json.h"
#include "sim/flows/synth/lut_netlist.h"
#include "sim/flows/synth/scripts.h"

namespace aessim {
namespace {

/// Ends a mapping: modules that were mapped on their own are merged, unchanged, to be counted and
/// timed. A newer Yosys leaves a note of each as a cell, at which an older nextpnr stops.
constexpr const char* kFlattenMapped =
    "setattr -mod -unset keep_hierarchy; flatten; delete t:$scopeinfo";

/// No package has pins for all of a core's ports, so each input comes from a flip-flop of its own,
/// and the outputs go nowhere.
std::string harness(const Flow& flow, const RtlSource& source) {
  const char* flip_flop =
      flow.router == Flow::Router::ice40
          ? "SB_DFF {1}_source [{0}:0] (.C(clk), .D({1}), .Q({1}));\n"
          : "TRELLIS_FF #(.CEMUX(\"1\")) {1}_source [{0}:0] (.CLK(clk), .DI({1}), .Q({1}));\n";
  std::string body;
  std::string ports;
  for (const std::string& clock : source.clocks) ports += fmt::format(", .{}(clk)", clock);
  for (const RtlSource::Input& port : source.inputs) {
    body += fmt::format("wire [{}:0] {};\n", port.bits - 1, port.name);
    body += fmt::format(fmt::runtime(flip_flop), port.bits - 1, port.name);
    ports += fmt::format(", .{0}({0})", port.name);
  }
  return fmt::format("module harness(input clk);\n{}{} core({});\nendmodule\n", body, source.top,
                     ports.substr(2));
}

/// Left to itself, ABC lets every path of a module grow as deep as the deepest, and weighs LUTs by
/// other delays and areas than ours. This maps each output as shallow as it can be. A LUT of 7 or 8
/// inputs passes for two levels, less a hair, so that it is taken only where it saves LUTs.
std::string least_depth_script(const Flow& flow, const Workspace& work) {
  // Yosys has no abc9 for the older families.
  if (flow.lut_inputs == 4)
    return "scratchpad -set abc.script +strash;&get,-n;&dch,-f;&if,-K,4,-t,-R,1;&put; ";
  const double level = 1000 * (flow.delays.lut + flow.delays.net);
  std::string sizes;
  for (int inputs = 1; inputs <= 8; ++inputs) {
    sizes += fmt::format("{} {} {:.0f}\n", inputs, inputs == 1 ? 1 : 2 * std::max(inputs - 5, 1),
                         inputs <= 6 ? level : 1.993 * level);
  }
  work.write("levels.lut", sizes);
  return "scratchpad -set abc9.script +read_lut,levels.lut;&dch,-f;&if,-t,-R,1; ";
}

const char* logic_cell_of(const Flow& flow) {
  return flow.router == Flow::Router::ice40 ? "ICESTORM_LC:" : "TRELLIS_COMB:";
}

double packed_cells(const Flow& flow, const Workspace& work) {
  std::vector<std::string> options = flow.parts.back().options;
  options.insert(options.end(), {"--pack-only", "--json", kNetlistFile});
  if (flow.router == Flow::Router::ecp5) options.emplace_back("--out-of-context");
  return figure_after(work.run(router_of(flow), options), logic_cell_of(flow));
}

/// The share of a kind of cell that is taken, by nextpnr's last line "KIND: USED/ ALL".
double share_taken(const std::string& log, std::string_view kind) {
  const std::size_t slash = log.find('/', log.rfind(kind));
  if (slash == std::string::npos) return 0;
  return figure_after(log, kind) / std::strtod(log.c_str() + slash + 1, nullptr);
}

/// nextpnr has the same words for a chip that is full and for a cell that it does not know. It can
/// also run out of legal places somewhat before it runs out of cells.
bool is_too_large(const Flow& flow, const std::string& log) {
  constexpr double kCrowded = 0.75;
  const std::size_t error = log.rfind("ERROR: Unable to");
  if (error == std::string::npos) return false;
  for (const char* kind :
       {logic_cell_of(flow), "ICESTORM_RAM:", "TRELLIS_FF:", "TRELLIS_RAMW:", "DP16KD:"}) {
    if (share_taken(log, kind) > 1) return true;
  }
  return log.find("no BELs remaining", error) == std::string::npos &&
         std::max(share_taken(log, logic_cell_of(flow)), share_taken(log, "TRELLIS_FF:")) >
             kCrowded;
}

std::optional<double> route(const Flow& flow, const RouterPart& part, const Workspace& work) {
  std::vector<std::string> options = part.options;
  options.insert(options.end(), {"--seed", "1", "--timing-allow-fail", "--json", "harness.json"});
  const Tool router = router_of(flow);
  const std::string log_file = fmt::format("{}.log", router.program);
  const std::size_t earlier = work.read(log_file).size();
  try {
    return 1000 / figure_after(work.run(router, options), "Max frequency for clock");
  } catch (const InputError&) {
    if (!is_too_large(flow, work.read(log_file).substr(earlier))) throw;
    return std::nullopt;
  }
}

}  // namespace

Measurement map_to_luts(const Flow& flow, const RtlSource& source, const Workspace& work) {
  std::string options = source.uses_block_ram ? "" : " -nobram";
  // No figure counts DSP blocks, so a user's multipliers go in LUTs, as they do on iCE40 anyway.
  if (source.file != kDesignFile && flow.synthesis != "synth_ice40") options += " -nodsp";
  std::string script =
      fmt::format("{}; {}{}{} -top {}; {}; write_json {}", source.read_command(),
                  flow.maps_to_least_depth() ? least_depth_script(flow, work) : "", flow.synthesis,
                  options, source.top, kFlattenMapped, kNetlistFile);
  if (flow.timer == Flow::Timer::nextpnr) {
    work.write("harness.v", harness(flow, source));
    script +=
        "; read_verilog harness.v; hierarchy -top harness; flatten; delete t:$scopeinfo; "
        "write_json harness.json";
  }
  work.run(kYosys, {"-p", script});
  const LutNetlist mapped(gates::read_top_module(work.path_of(kNetlistFile)).at("cells"));
  Measurement measured;
  const double luts = mapped.count(CellKind::lut) + mapped.count(CellKind::lut_ram);
  const double ffs = mapped.count(CellKind::flip_flop);
  const double rams = mapped.count(CellKind::ram);
  measured.area = {luts, ffs, rams * flow.brams_per_cell, std::nullopt};
  if (flow.timer == Flow::Timer::typical_delays) {
    measured.period_ns = mapped.longest_path(flow.delays);
    return measured;
  }
  if (flow.steps != Flow::Steps::routes) measured.logic_cells = packed_cells(flow, work);
  if (flow.steps == Flow::Steps::packs) {
    measured.area[cost::kLuts] = measured.logic_cells;
    return measured;
  }
  for (const RouterPart& part : flow.parts) {
    if (!measured.period_ns && luts + ffs / 2 <= part.cells && rams <= part.rams)
      measured.period_ns = route(flow, part, work);
  }
  return measured;
}

}  // namespace aessim
