#include "sim/flows/synth/rtl_source.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "models/design/error.h"
#include "models/netlist/verilog.h"
#include "sim/flows/gates/yosys_json.h"
#include "sim/flows/synth/clocking.h"
#include "sim/support/io/input_file.h"
#include "sim/support/text/words.h"

namespace aessim {
namespace {

/// The nets on the clock pins of registers and memories.
std::set<nlohmann::json> clock_nets(const nlohmann::json& cells) {
  std::set<nlohmann::json> nets;
  for (const nlohmann::json& cell : cells) {
    for (const nlohmann::json& bit : cell.at("connections").value("CLK", nlohmann::json::array()))
      nets.insert(bit);
  }
  return nets;
}

}  // namespace

std::string plain_name(const std::string& name, std::string_view whose) {
  const auto is_plain = [](unsigned char letter) { return std::isalnum(letter) || letter == '_'; };
  if (!name.empty() && std::all_of(name.begin(), name.end(), is_plain)) return name;
  throw InputError(
      fmt::format("{}: the name {} should have only letters, digits and _", whose, excerpt(name)));
}

std::string RtlSource::read_command() const {
  return fmt::format("read_{} {}", file == kDesignFile ? "verilog" : "rtlil", file);
}

RtlSource source_of(const netlist::Module& top, const Flow& flow) {
  // An FPGA's flip-flops have enables of their own, and its clocks must not pass through logic.
  netlist::Module built = top;
  built.gates_clocks = top.gates_clocks && flow.timer == Flow::Timer::opensta;
  RtlSource source{kDesignFile, netlist::verilog_file(built, "aes_core", ""), "aes_core", {"clk"}};
  for (const netlist::CellId id : top.inputs)
    source.inputs.push_back({top.cells[id].name, top.cells[id].bits});
  source.uses_block_ram = top.uses_block_ram;
  source.has_latches = built.gates_clocks;
  return source;
}

RtlSource source_of(const UserRtl& rtl, Monitor& monitor) {
  if (rtl.files.empty()) throw InputError("a top module is named, but no Verilog file");
  const auto is_system_verilog = [](const auto& file) { return file.extension() == ".sv"; };
  const Workspace work(monitor, "to read the Verilog");
  std::vector<std::string> arguments{
      "-q", "-f",
      std::any_of(rtl.files.begin(), rtl.files.end(), is_system_verilog) ? "verilog -sv -Ihere"
                                                                         : "verilog -Ihere",
      "-p",
      fmt::format(
          "hierarchy {}; write_rtlil {}; proc; setattr -mod -unset keep_hierarchy; flatten; "
          "opt_expr; opt_clean; write_json ports.json",
          rtl.top.empty() ? "-auto-top" : "-top " + plain_name(rtl.top, "the top module"),
          kElaboratedFile)};
  // An `include is looked for beside its file, and then in the user's own folder.
  std::filesystem::create_directory_symlink(std::filesystem::current_path(), work.path_of("here"));
  for (const std::filesystem::path& file : rtl.files) {
    const InputFile readable(file.string());
    arguments.push_back(std::filesystem::absolute(file).string());
  }
  work.run(kYosys, arguments);

  RtlSource source{kElaboratedFile, work.read(kElaboratedFile), ""};
  const nlohmann::json top = gates::read_top_module(work.path_of("ports.json"), &source.top);
  plain_name(source.top, "the top module");
  const std::set<nlohmann::json> clocks = clock_nets(top.at("cells"));
  for (const auto& port : top.at("ports").items()) {
    if (port.value().at("direction") != "input") continue;
    const std::string name = plain_name(port.key(), source.top);
    const nlohmann::json& bits = port.value().at("bits");
    if (bits.size() == 1 && (clocks.count(bits.front()) != 0 || folded(name) == "clk")) {
      source.clocks.push_back(name);
    } else {
      source.inputs.push_back({name, static_cast<int>(bits.size())});
    }
  }
  std::string unseen;
  for (const nlohmann::json& cell : top.at("cells")) {
    const std::string type = cell.at("type");
    if (type.front() != '$') unseen = fmt::format(". No file has the body of its module {}", type);
    source.has_latches |= is_yosys_latch(cell);
  }
  if (source.clocks.empty()) {
    throw InputError(
        fmt::format("{} has no clock: no input of one bit clocks a register, or is called clk{}",
                    source.top, unseen));
  }
  source.untimed = untimed_part(top, source.clocks);
  return source;
}

}  // namespace aessim
