#pragma once

#include <memory>
#include <vector>

#include "models/design/layout.h"
#include "models/units/stage.h"

namespace aessim {

/// One lane's data path: a Stage module for each stage of the layout that has units.
class Core final : public sc_core::sc_module, public BlockingInitiator {
 public:
  Core(const sc_core::sc_module_name& name, const CoreLayout& layout);

  /// Sends a burst through the stage of one visit.
  void carry(const Burst& burst, const Visit& visit);
  /// Sends a burst along the whole route.
  void carry(const Burst& burst);

 private:
  void end_of_elaboration() override;
  void send(const Visit& visit);

  const CoreLayout& layout_;
  std::vector<std::unique_ptr<Stage>> stages_;
  sc_core::sc_vector<OptionalInitiatorSocket> to_stage_;
  std::vector<Transport*> transports_;  ///< Null for a stage that is only a register.
  Transaction<Burst> transaction_;
};

using Cores = std::vector<std::unique_ptr<Core>>;

}  // namespace aessim
