#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "models/netlist/module.h"

namespace aessim::netlist {

/// Runs a module cycle by cycle, in two-valued logic. Ports are named as in the module, and a name
/// that it lacks is a std::logic_error.
class Evaluator {
 public:
  /// Registers and memories start with noise from `seed`, as they would in silicon.
  explicit Evaluator(ModulePtr top, std::uint64_t seed = 1);
  ~Evaluator();

  /// At most 64 bits of a port, from bit `lowest` upwards.
  void set(std::string_view input, std::uint64_t value, int lowest = 0, int count = 64);
  std::uint64_t get(std::string_view output, int lowest = 0, int count = 64);

  /// A rising edge of the clock.
  void tick();

 private:
  class Circuit;
  std::unique_ptr<Circuit> circuit_;
};

}  // namespace aessim::netlist
