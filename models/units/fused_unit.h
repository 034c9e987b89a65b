#pragma once

#include <functional>

#include "models/cipher/fused_steps.h"
#include "models/units/burst.h"
#include "models/units/target.h"

namespace aessim {

/// Sends a burst through wired units, from the first to the last.
using Wiring = std::function<void(const Burst&)>;

/// Wired units as one module, which does to each of the BlockRuns that reach `in` what they would.
class FusedUnit final : public BlockingTarget {
 public:
  explicit FusedUnit(const sc_core::sc_module_name& name) : BlockingTarget(name) {}

  /// Sends a block through the units, and takes on the steps that they report on its way. Their
  /// sockets must be bound. Throws std::logic_error unless it then gives the same result as they
  /// do.
  void fuse(int rounds, const Wiring& units);
  [[nodiscard]] const std::vector<RoundStep>& steps() const { return steps_; }

  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& /*delay*/) override {
    if (const BlockRuns* runs = Transaction<BlockRuns>::receive(payload)) fused_.apply(*runs);
  }

 private:
  std::vector<RoundStep> steps_;
  FusedSteps fused_;
};

}  // namespace aessim
