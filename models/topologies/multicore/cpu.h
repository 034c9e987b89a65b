#pragma once

#include <memory>
#include <vector>

#include "models/timing/multicore/message_work.h"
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

 private:
  /// Both in the order of Transformation.
  std::array<InitiatorSocket, kNames<Transformation>.size()> to_units_;
  std::vector<std::unique_ptr<Unit>> units_;
  Transaction<Burst> burst_;
};

/// The cores, and a socket to each. Threads are dealt over them in turn.
class Cpu final : public sc_core::sc_module, public BlockingInitiator {
 public:
  Cpu(const sc_core::sc_module_name& name, std::size_t cores);

  void run(std::size_t thread, const CoreTask& task) {
    *task_ = task;
    task_.send(to_cores_[thread < cores_.size() ? thread : thread % cores_.size()]);
  }

 private:
  sc_core::sc_vector<CpuCore> cores_;
  sc_core::sc_vector<InitiatorSocket> to_cores_;
  Transaction<CoreTask> task_;
};

}  // namespace aessim
