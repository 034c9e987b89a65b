#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "models/cost/estimate.h"
#include "models/design/design.h"

namespace aessim {

/// A config that has been read, merged, checked and resolved.
struct Config {
  Design design;
  /// For the config's target, on hardware topologies. `clock: auto` has been taken from it.
  std::optional<CostEstimate> cost;
  /// Every key that applies, with absolute paths and `auto` kept. Saved as a file, it gives the
  /// same design.
  nlohmann::ordered_json resolved;
  std::vector<std::string> warnings;
};

/// `source` is a path or a preset's name, and each override is KEY=VALUE. Throws InputError, naming
/// the file, line and key.
Config load_config(const std::string& source, const std::vector<std::string>& overrides);

/// The same, with `input` as --input gives it: a path as plain text, or "-" for standard input.
Config load_config(const std::string& source, const std::vector<std::string>& overrides,
                   const std::optional<std::string>& input);

}  // namespace aessim
