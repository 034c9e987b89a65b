#include "models/topologies/multicore/cpu.h"

#include <string>

namespace aessim {

CpuCore::CpuCore(const sc_core::sc_module_name& name) : BlockingTarget(name) {
  for (std::size_t i = 0; i < to_units_.size(); ++i) {
    const auto unit = static_cast<Transformation>(i);
    units_.push_back(make_unit(std::string(name_of(unit)).c_str(), {unit}));
    to_units_[i].bind(*this);
    to_units_[i].bind(units_.back()->in);
  }
}

void CpuCore::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& /*delay*/) {
  const CoreTask* task = Transaction<CoreTask>::receive(payload);
  if (task == nullptr) return;
  *burst_ = task->burst;
  for (const CipherStep* step = task->steps; step != task->steps + task->count; ++step) {
    burst_->round = step->round;
    burst_.send(to_units_[static_cast<std::size_t>(step->unit)]);
  }
}

Cpu::Cpu(const sc_core::sc_module_name& name, std::size_t cores, std::vector<CipherStep> steps)
    : sc_module(name),
      steps_(std::move(steps)),
      cores_("core", cores),
      to_cores_("to_core", cores),
      to_fused_("to_fused", cores) {
  for (std::size_t i = 0; i < cores; ++i) {
    to_cores_[i].bind(*this);
    to_cores_[i].bind(cores_[i].in);
    to_fused_[i].bind(*this);
    to_fused_[i].bind(cores_[i].fused.in);
  }
}

void Cpu::start_of_simulation() {
  for (std::size_t i = 0; i < cores_.size(); ++i) {
    cores_[i].fused.fuse(steps_.back().round, [&](const Burst& burst) {
      run(i, {burst, steps_.data(), steps_.size()});
    });
  }
}

}  // namespace aessim
