#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace aessim {

bool is_yosys_latch(const nlohmann::json& cell);

/// What a flat module of Yosys's own cells has that cannot be timed from one rising edge of
/// `clocks` to the next, as "latches that hold data". Empty if nothing. Clock gates are allowed.
std::string untimed_part(const nlohmann::json& module, const std::vector<std::string>& clocks);

}  // namespace aessim
