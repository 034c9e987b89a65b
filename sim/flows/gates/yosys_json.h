#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>

namespace aessim::gates {

/// The modules that Yosys's `write_json` wrote, each with its `ports` and `cells`. `top` gets the
/// name of the top one. Throws InputError.
nlohmann::json read_modules(const std::filesystem::path& file, std::string& top);
/// That one alone.
nlohmann::json read_top_module(const std::filesystem::path& file, std::string* name = nullptr);

}  // namespace aessim::gates
