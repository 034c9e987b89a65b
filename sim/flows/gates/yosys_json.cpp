#include "sim/flows/gates/yosys_json.h"

#include <fmt/format.h>

#include <fstream>

#include "models/design/error.h"

namespace aessim::gates {

nlohmann::json read_modules(const std::filesystem::path& file, std::string& top) {
  try {
    nlohmann::json design = nlohmann::json::parse(std::ifstream(file));
    for (const auto& module : design.at("modules").items()) {
      if (!module.value().at("attributes").contains("top")) continue;
      top = module.key();
      return std::move(design.at("modules"));
    }
  } catch (const nlohmann::json::exception& error) {
    throw InputError(fmt::format("{} is not a whole netlist: {}", file.string(), error.what()));
  }
  throw InputError("Yosys found no top module");
}

nlohmann::json read_top_module(const std::filesystem::path& file, std::string* name) {
  std::string top;
  nlohmann::json modules = read_modules(file, top);
  if (name != nullptr) *name = top;
  return std::move(modules.at(top));
}

}  // namespace aessim::gates
