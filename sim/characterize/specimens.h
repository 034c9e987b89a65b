#pragma once

#include <string>
#include <vector>

#include "models/cost/census.h"

namespace aessim {

/// Verilog to be synthesised, and what the cost model counts in it.
struct Specimen {
  std::string name;
  std::string verilog;
  std::string top;
  cost::Census census;
  /// A whole core, as opposed to one component between registers.
  bool is_core = false;
  /// The technologies that it is measured in. Empty: all.
  std::vector<std::string> only{};

  [[nodiscard]] bool measured_in(std::string_view technology) const;
};

/// Each item that can stand alone, and the logic of GCM and XTS.
std::vector<Specimen> component_specimens();

/// What the tables are fitted to: the components, and small cores.
std::vector<Specimen> calibration_specimens();

/// Cores that judge the tables, and play no part in fitting them.
std::vector<Specimen> held_out_specimens();

}  // namespace aessim
