#pragma once

#include <memory>
#include <vector>

#include "models/timing/multicore/message_work.h"
#include "models/units/fused_unit.h"
#include "models/units/unit.h"

namespace aessim {

/// What a thread asks of its core: to take a burst through `count` steps of the cipher.
struct CoreTask {
  Burst burst;
  const CipherStep* steps = nullptr;
  std::size_t count = 0;
};

/// A CPU core, with one unit for each transformation. It runs each CoreTask that reaches `in`.
class CpuCore final : public BlockingTarget, public BlockingInitiator {
 public:
  explicit CpuCore(const sc_core::sc_module_name& name);

  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override;

  /// Its units, as they take a block through every step.
  FusedUnit fused{"fused"};

 private:
  /// Both in the order of Transformation.
  std::array<InitiatorSocket, kNames<Transformation>.size()> to_units_;
  std::vector<std::unique_ptr<Unit>> units_;
  Transaction<Burst> burst_;
};

/// The cores, and sockets to each. Threads are dealt over them in turn.
class Cpu final : public sc_core::sc_module, public BlockingInitiator {
 public:
  /// `steps` are those of the whole cipher.
  Cpu(const sc_core::sc_module_name& name, std::size_t cores, std::vector<CipherStep> steps);

  void run(std::size_t thread, const CoreTask& task) {
    *task_ = task;
    task_.send(to_cores_[core_of(thread)]);
  }

  /// Has one thread take blocks through the whole cipher, by way of its core's fused units.
  void run(std::size_t thread, BlockRuns runs) {
    *runs_ = runs;
    runs_.send(to_fused_[core_of(thread)]);
  }

 private:
  void start_of_simulation() override;
  [[nodiscard]] std::size_t core_of(std::size_t thread) const {
    return thread < cores_.size() ? thread : thread % cores_.size();
  }

  std::vector<CipherStep> steps_;
  sc_core::sc_vector<CpuCore> cores_;
  sc_core::sc_vector<InitiatorSocket> to_cores_;
  sc_core::sc_vector<InitiatorSocket> to_fused_;
  Transaction<CoreTask> task_;
  Transaction<BlockRuns> runs_;
};

}  // namespace aessim
