#pragma once

#include <functional>
#include <vector>

#include "models/modes/mode_stream.h"
#include "models/timing/multicore/run_timing.h"
#include "models/topologies/multicore/cpu.h"

namespace aessim {

/// Shows threads to a probe. A message streams from front to back, but its threads work on distant
/// parts at once. So the cipher's inputs are kept, and then pass the cores again in order of time.
class ThreadTracer {
 public:
  static constexpr Bytes kLargestMessage{256 << 20};

  /// `reach` lets time come to a cycle, before the probe is told what happens in it.
  ThreadTracer(const Design& design, Cpu& cpu, Probe& probe, std::function<void(Cycles)> reach);

  /// Throws InputError for a message that is too large to keep.
  void begin_message(std::uint64_t number, Bytes size);
  /// Call before the cipher has changed the group.
  void keep(const BlockGroup& group);
  void replay(const Placement& placement);

 private:
  struct OwnBlock {
    Block state;
    Burst burst;
  };

  /// Takes a block through all its steps on one thread, in `pace` times their cost. Returns when
  /// it ends.
  Time show_whole(ThreadEvent event, const Burst& burst, Block& state, Time pace);
  void show(const ThreadEvent& event, Burst burst, Block& state);

  Cpu& cpu_;
  Probe& probe_;
  std::function<void(Cycles)> reach_;
  std::vector<CipherStep> own_steps_;

  std::vector<OwnBlock> own_;
  std::vector<Block> data_;
  std::vector<Block> second_pass_;  ///< A block for each of `data_`, or none.
  Burst data_burst_;
  std::uint64_t message_ = 0;
  std::uint64_t blocks_before_ = 0;
  Cycles now_{0};
  Cycles message_end_{0};
};

}  // namespace aessim
