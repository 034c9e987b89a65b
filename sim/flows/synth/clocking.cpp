#include "sim/flows/synth/clocking.h"

#include <map>
#include <set>
#include <utility>

#include "sim/support/text/words.h"

namespace aessim {
namespace {

using Json = nlohmann::json;

bool inverts(const Json& cell) {
  return is_among(cell.at("type").get<std::string>(), {"$not", "$logic_not"});
}
bool passes_clock(const Json& cell) {
  return inverts(cell) ||
         is_among(cell.at("type").get<std::string>(), {"$and", "$logic_and", "$or", "$logic_or"});
}

/// Calls `visit` with each cell, input pin and net on it.
template <typename Visit>
void for_each_input(const Json& module, const Visit& visit) {
  for (const Json& cell : module.at("cells")) {
    // A black box is the library's cell, or is refused later.
    if (cell.at("type").get<std::string>().front() != '$') continue;
    for (const auto& pin : cell.at("connections").items()) {
      if (pin.key() == "Y" || pin.key() == "Q") continue;
      for (const Json& net : pin.value()) {
        if (net.is_number()) visit(cell, pin.key(), net);
      }
    }
  }
}

}  // namespace

bool is_yosys_latch(const Json& cell) {
  const std::string type = cell.at("type");
  return type.front() == '$' && type.find("dlatch") != std::string::npos;
}

std::string untimed_part(const Json& module, const std::vector<std::string>& clocks) {
  for (const Json& port : module.at("ports")) {
    if (port.at("direction") == "inout") return "an inout port";
  }
  // For each net that a clock reaches, whether it rises with that clock.
  std::map<Json, bool> rises;
  for (const std::string& clock : clocks)
    rises[module.at("ports").at(clock).at("bits").at(0)] = true;
  for (std::size_t known = 0; std::exchange(known, rises.size()) < rises.size();) {
    for_each_input(module, [&](const Json& cell, const std::string& /*pin*/, const Json& net) {
      const auto found = rises.find(net);
      if (found != rises.end() && passes_clock(cell))
        rises.emplace(cell.at("connections").at("Y").at(0), found->second != inverts(cell));
    });
  }
  std::set<Json> latched;
  for (const Json& cell : module.at("cells")) {
    if (!is_yosys_latch(cell)) continue;
    for (const Json& net : cell.at("connections").at("Q")) latched.insert(net);
  }
  std::string part;
  for_each_input(module, [&](const Json& cell, const std::string& pin, const Json& net) {
    const auto clock = rises.find(net);
    if (passes_clock(cell) && rises.count(cell.at("connections").at("Y").at(0)) != 0) return;
    if (pin == "CLK" && clock == rises.end()) {
      part = "a clock that is made inside it";
    } else if (pin == "CLK") {
      const bool is_positive = cell.at("parameters").value("CLK_POLARITY", "1").back() == '1';
      if (clock->second != is_positive) part = "registers on a clock's falling edge";
    } else if (latched.count(net) != 0) {
      part = "latches that hold data";
    } else if (clock != rises.end() && !(is_yosys_latch(cell) && pin == "EN")) {
      part = "a clock that is used as data";
    }
  });
  return part;
}

}  // namespace aessim
