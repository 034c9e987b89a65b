#include "models/topologies/hardware/core.h"

#include <string>

namespace aessim {

Core::Core(const sc_core::sc_module_name& name, const CoreLayout& layout)
    : sc_module(name), layout_(layout), to_stage_("to_stage", layout.stages.size()) {
  for (std::size_t i = 0; i < layout.stages.size(); ++i) {
    to_stage_[i].bind(*this);
    if (layout.stages[i].units.empty()) continue;
    const std::string stage_name = "stage_" + std::to_string(i);
    stages_.push_back(std::make_unique<Stage>(stage_name.c_str(), layout.stages[i].units));
    to_stage_[i].bind(stages_.back()->in);
  }
  to_fused_.bind(*this);
  to_fused_.bind(fused_.in);
}

void Core::end_of_elaboration() {
  for (OptionalInitiatorSocket& socket : to_stage_) {
    transports_.push_back(socket.size() > 0 ? socket[0] : nullptr);
  }
  fused_transport_ = to_fused_[0];
}

void Core::start_of_simulation() {
  fused_.fuse(layout_.rounds, [this](const Burst& burst) {
    for (const Visit& visit : layout_.route) carry(burst, visit);
  });
}

void Core::carry(const Burst& burst, const Visit& visit) {
  *burst_ = burst;
  burst_->round = visit.round;
  if (Transport* stage = transports_[visit.stage]) burst_.send(*stage);
}

}  // namespace aessim
