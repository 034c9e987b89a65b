#include "sim/technology/yosys_netlist.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <string_view>

namespace aessim {
namespace {

/// A cell's output that has not been timed yet.
constexpr double kUntimed = -1;

CellKind kind_of(const std::string& type) {
  static constexpr std::array<std::pair<std::string_view, CellKind>, 10> kPrefixes{{
      {"LUT", CellKind::lut},
      {"SB_LUT", CellKind::lut},
      {"FD", CellKind::flip_flop},
      {"SB_DFF", CellKind::flip_flop},
      {"RAMB", CellKind::ram},
      {"SB_RAM", CellKind::ram},
      {"MUXF", CellKind::wide_mux},
      {"CARRY", CellKind::carry},
      {"MUXCY", CellKind::carry},
      {"XORCY", CellKind::carry},
  }};
  for (const auto& [prefix, kind] : kPrefixes) {
    if (type.rfind(prefix, 0) == 0) return kind;
  }
  return CellKind::other;
}

bool clocked(CellKind kind) { return kind == CellKind::flip_flop || kind == CellKind::ram; }

/// Calls `visit` with each net on a cell's inputs, or on its outputs.
template <typename Visit>
void visit_nets(const nlohmann::json& cell, const char* direction, const Visit& visit) {
  for (const auto& port : cell.at("connections").items()) {
    if (cell.at("port_directions").at(port.key()) != direction) continue;
    for (const nlohmann::json& bit : port.value()) {
      if (bit.is_number()) visit(bit.get<std::size_t>());
    }
  }
}

}  // namespace

YosysNetlist::YosysNetlist(const std::string& yosys_json, const std::string& top) {
  const nlohmann::json design = nlohmann::json::parse(yosys_json);
  const nlohmann::json& cells = design.at("modules").at(top).at("cells");
  std::map<std::size_t, std::size_t> driver_of;
  for (const nlohmann::json& cell : cells) {
    visit_nets(cell, "output", [&](std::size_t net) { driver_of[net] = cells_.size(); });
    cells_.push_back({kind_of(cell.at("type")), {}});
  }
  auto mapped = cells_.begin();
  for (const nlohmann::json& cell : cells) {
    visit_nets(cell, "input", [&](std::size_t net) {
      const auto driver = driver_of.find(net);
      if (driver != driver_of.end()) mapped->drivers.push_back(driver->second);
    });
    ++mapped;
  }
}

double YosysNetlist::count(CellKind kind) const {
  return static_cast<double>(std::count_if(
      cells_.begin(), cells_.end(), [&](const MappedCell& cell) { return cell.kind == kind; }));
}

double YosysNetlist::arrival(std::size_t cell, const CellDelays& delays,
                             std::vector<double>& known) const {
  const CellKind kind = cells_[cell].kind;
  if (clocked(kind)) return kind == CellKind::ram ? delays.ram : delays.flip_flop;
  if (known[cell] != kUntimed) return known[cell];
  double latest = known[cell] = delays.flip_flop;
  for (const std::size_t driver : cells_[cell].drivers) {
    latest = std::max(latest, arrival(driver, delays, known));
  }
  if (kind == CellKind::lut) latest += delays.net + delays.lut;
  if (kind == CellKind::wide_mux) latest += delays.wide_mux;
  if (kind == CellKind::carry) latest += delays.carry;
  return known[cell] = latest;
}

double YosysNetlist::longest_path(const CellDelays& delays) const {
  std::vector<double> known(cells_.size(), kUntimed);
  double longest = delays.flip_flop + delays.net;
  for (const MappedCell& cell : cells_) {
    if (!clocked(cell.kind)) continue;
    for (const std::size_t driver : cell.drivers) {
      const double wire = cell.kind == CellKind::ram ? delays.net : 0;
      longest = std::max(longest, arrival(driver, delays, known) + wire);
    }
  }
  return longest;
}

}  // namespace aessim
