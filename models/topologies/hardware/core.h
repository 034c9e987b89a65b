#pragma once

#include <memory>
#include <vector>

#include "models/design/layout.h"
#include "models/units/fused_unit.h"
#include "models/units/stage.h"

namespace aessim {

/// One lane's data path: a Stage module for each stage of the layout that has units, and the same
/// units fused.
class Core final : public sc_core::sc_module, public BlockingInitiator {
 public:
  Core(const sc_core::sc_module_name& name, const CoreLayout& layout);

  /// Sends a burst through the stage of one visit.
  void carry(const Burst& burst, const Visit& visit);
  /// Sends blocks along the whole route, by way of the fused units.
  void carry(BlockRuns runs) {
    *runs_ = runs;
    runs_.send(*fused_transport_);
  }

  /// What the units along the route do to a block, as found when the simulation started.
  [[nodiscard]] const std::vector<RoundStep>& steps() const { return fused_.steps(); }

 private:
  void end_of_elaboration() override;
  void start_of_simulation() override;

  const CoreLayout& layout_;
  std::vector<std::unique_ptr<Stage>> stages_;
  sc_core::sc_vector<OptionalInitiatorSocket> to_stage_;
  std::vector<Transport*> transports_;  ///< Null for a stage that is only a register.
  Transaction<Burst> burst_;

  FusedUnit fused_{"fused"};
  InitiatorSocket to_fused_{"to_fused"};
  Transport* fused_transport_ = nullptr;
  Transaction<BlockRuns> runs_;
};

using Cores = std::vector<std::unique_ptr<Core>>;

}  // namespace aessim
