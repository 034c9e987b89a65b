#include "sim/config/technology/flows.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>

#include "models/design/error.h"
#include "sim/support/text/words.h"

namespace aessim {
namespace {

/// The path that an environment variable gives, or else `usual`.
std::filesystem::path path_in(const char* variable, const char* usual) {
  const char* given = std::getenv(variable);
  return given != nullptr && *given != 0 ? given : usual;
}

/// ASAP7's cells at the typical corner and the regular threshold.
std::vector<std::filesystem::path> asap7_files(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  for (const char* name : {"AO_RVT_TT_nldm_211120.lib.gz", "INVBUF_RVT_TT_nldm_220122.lib.gz",
                           "OA_RVT_TT_nldm_211120.lib.gz", "SEQ_RVT_TT_nldm_220123.lib",
                           "SIMPLE_RVT_TT_nldm_211120.lib.gz"})
    files.push_back(folder / fmt::format("asap7sc7p5t_{}", name));
  return files;
}

Flow cell_flow(std::string name, std::string description, LibertyFiles liberty,
               std::string_view source) {
  Flow flow{std::move(name), std::move(description), "synth -flatten -noabc", 0,
            Flow::Timer::opensta};
  flow.liberty = std::move(liberty);
  flow.liberty_source = source;
  return flow;
}

/// The stem of a library's file, or the start that those of its files share.
std::string library_name(const LibertyFiles& files) {
  const auto stem_of = [](const std::filesystem::path& file) {
    return (file.extension() == ".gz" ? file.stem() : file).stem().string();
  };
  const std::string first = stem_of(files.paths.front());
  std::string name = first;
  for (const std::filesystem::path& file : files.paths) {
    const std::string stem = stem_of(file);
    name.erase(std::mismatch(name.begin(), name.end(), stem.begin(), stem.end()).first, name.end());
  }
  if (name != first) name.erase(name.find_last_not_of("_-. ") + 1);
  return name.empty() ? first : name;
}

const Flow* shipped_flow(std::string_view name) {
  for (const Flow& flow : flows()) {
    if (flow.technology == name) return &flow;
  }
  return nullptr;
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
      {"xcup",
       "Xilinx UltraScale+, in 6-input LUTs and 36 Kb block RAMs",
       "synth_xilinx -family xcup -flatten -noiopad -noclkbuf -abc9",
       6,
       Timer::typical_delays,
       {0.2, 0.1, 0.1, 0.1, 1.2, 0.35},
       0.5,
       {{false, 32, 14}, {false, 64, 7}, {true, 512, 36}, {true, 1024, 18}, {true, 2048, 9}}},
      {"ice40",
       "Lattice iCE40 HX, in 4-input LUTs and 4 Kb block RAMs",
       "synth_ice40",
       4,
       Timer::nextpnr,
       {},
       1,
       {{true, 256, 16}, {true, 512, 8}, {true, 1024, 4}},
       Flow::Router::ice40,
       {{"an HX8K", {"--hx8k", "--package", "ct256"}, 7000, 32}}},
      {"ecp5",
       "Lattice ECP5, in 4-input LUTs and 18 Kb block RAMs",
       "synth_ecp5 -nowidelut",
       4,
       Timer::nextpnr,
       {},
       1,
       {{false, 16, 4}, {true, 512, 36}, {true, 1024, 18}, {true, 2048, 9}},
       Flow::Router::ecp5,
       {{"an LFE5U-25F-6", {"--25k", "--package", "CABGA381"}, 22000, 56},
        {"an LFE5U-85F-6", {"--85k", "--package", "CABGA381"}, 76000, 208}}},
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
      cell_flow(
          "osu018", "The OSU 0.18 um standard cells, in NAND2 gate equivalents",
          {{path_in("AESSIM_OSU018_LIBERTY", "/usr/share/qflow/tech/osu018/osu018_stdcells.lib")}},
          "It comes with qflow, from opencircuitdesign.com. Set AESSIM_OSU018_LIBERTY to its path"),
      cell_flow("sg13g2", "IHP's SG13G2 130 nm standard cells, in NAND2 gate equivalents",
                {{path_in("AESSIM_SG13G2_LIBERTY", "sg13g2_stdcell_typ_1p20V_25C.lib")}},
                "It is in github.com/IHP-GmbH/IHP-Open-PDK. Set AESSIM_SG13G2_LIBERTY to its path"),
      // These three leave out the cells that OpenROAD's flow does.
      cell_flow(
          "sky130hd", "SkyWater's 130 nm high-density standard cells, in NAND2 gate equivalents",
          {{path_in("AESSIM_SKY130HD_LIBERTY", "sky130hd_tt.lib.gz")}, {"*probe*", "*lpflow*"}},
          "It is in examples of github.com/The-OpenROAD-Project/OpenSTA. Set "
          "AESSIM_SKY130HD_LIBERTY to its path"),
      cell_flow("gf180",
                "GlobalFoundries' 180 nm seven-track standard cells, in NAND2 gate equivalents",
                {{path_in("AESSIM_GF180_LIBERTY", "gf180mcu_fd_sc_mcu7t5v0__tt_025C_5v00.lib.gz")},
                 {"*_1"}},
                "It is in github.com/The-OpenROAD-Project/OpenROAD-flow-scripts. Set "
                "AESSIM_GF180_LIBERTY to its path"),
      cell_flow(
          "asap7", "ASAP7's predictive 7 nm standard cells, in NAND2 gate equivalents",
          {asap7_files(path_in("AESSIM_ASAP7_LIBERTY", ".")), {"*x1p*", "*xp*", "SDF*", "ICG*"}},
          "It is in github.com/The-OpenROAD-Project/OpenROAD-flow-scripts. Set "
          "AESSIM_ASAP7_LIBERTY to its folder"),
  };
  return all;
}

std::string Flow::summary() const {
  if (timer == Timer::opensta) {
    std::string cells;
    if (!library_digest.empty()) {
      cells = "; library " + library_digest;
    } else if (!liberty.dont_use.empty()) {
      cells = fmt::format("; no cell named {}", fmt::join(liberty.dont_use, " or "));
    }
    return fmt::format(
        "Yosys {}, then ABC: each module mapped, and the whole buffered and sized; timed by "
        "OpenSTA without wires{}",
        synthesis, cells);
  }
  return fmt::format(
      "Yosys {} -nobram{}; {}", synthesis,
      maps_to_least_depth() ? ", each output at its least depth" : "",
      timer == Timer::nextpnr
          ? fmt::format("{} by nextpnr on {}",
                        steps == Steps::packs ? "packed" : "placed and routed", parts.front().name)
          : fmt::format("timed at an assumed {} ns a LUT and {} ns a net", delays.lut, delays.net));
}

std::string_view Flow::clock() const {
  if (timer == Timer::typical_delays) return "estimated";
  return timer == Timer::nextpnr ? "routed" : "unrouted";
}

bool Flow::is_called(std::string_view name) const {
  if (name == "cells") return timer == Timer::opensta;
  return name == (library_digest.empty() ? technology : "liberty");
}

const CellLibrary& Flow::library() const {
  if (read_library) return *read_library;
  for (const std::filesystem::path& file : liberty.paths) {
    if (std::error_code error; !liberty_source.empty() && !std::filesystem::exists(file, error))
      throw InputError(fmt::format("{} is missing. {}", file.string(), liberty_source));
  }
  return *(read_library = std::make_shared<CellLibrary>(liberty));
}

std::optional<Flow> flow_of(const cost::Technology& technology) {
  const std::vector<std::string>& files = technology.liberty_files;
  if (!files.empty()) return liberty_flow({{files.begin(), files.end()}, technology.dont_use});
  const Flow* flow = shipped_flow(technology.name);
  return flow != nullptr ? std::optional(*flow) : std::nullopt;
}

std::optional<Flow> flow_of(const cost::Technology& technology, const cost::Device* device) {
  std::optional<Flow> flow = flow_of(technology);
  if (!flow || device == nullptr || flow->timer != Flow::Timer::nextpnr) return flow;
  if (device->name.rfind("ice40up", 0) == 0 && technology.name == "ice40") flow = ultraplus_flow();
  flow->steps = Flow::Steps::packs_and_routes;
  return flow;
}

Flow liberty_flow(LibertyFiles files) {
  const auto library = std::make_shared<CellLibrary>(files);
  if (const std::vector<std::string>& idle = library->joined.idle_patterns; !idle.empty()) {
    throw InputError(fmt::format("{}: no cell's whole name matches {}. * stands for any text",
                                 files.names(), excerpt(idle.front())));
  }
  const std::string name = library_name(files);
  const std::string description =
      fmt::format("The cells of {}, in NAND2 gate equivalents",
                  files.paths.size() == 1 ? files.paths.front().filename().string() : name);
  for (std::filesystem::path& file : files.paths) file = std::filesystem::absolute(file);
  Flow flow = cell_flow(name, description, std::move(files), "");
  std::uint64_t digest = 0xcbf29ce484222325;  // FNV-1a
  for (const unsigned char letter : library->joined.text)
    digest = (digest ^ letter) * 0x100000001b3;
  flow.library_digest = fmt::format("{:016x}", digest);
  flow.read_library = library;
  return flow;
}

Flow ultraplus_flow() {
  Flow flow = *shipped_flow("ice40");
  flow.technology = "ice40-ultraplus";
  flow.parts = {{"an UP5K", {"--up5k", "--package", "sg48"}, 5280, 30}};
  return flow;
}

Flow packing_flow(Flow routed) {
  routed.technology += "-packed";
  routed.steps = Flow::Steps::packs;
  return routed;
}

}  // namespace aessim
