#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "models/modes/mode_stream.h"
#include "models/timing/multicore/pool_timing.h"
#include "models/topologies/multicore/cpu.h"

namespace aessim {

/// Shows threads to a probe. A message streams from front to back, but its threads work on distant
/// parts at once, and a pool's on several messages. So the cipher's inputs are kept, and then pass
/// the cores again in order of time.
class ThreadTracer {
 public:
  static constexpr Bytes kLargestMessage{256 << 20};
  /// In a pool each step of a message is kept too, which takes 200 times its size.
  static constexpr Bytes kMostInPool{4 << 20};

  /// `reach` lets time come to a cycle, before the probe is told what happens in it.
  ThreadTracer(const Design& design, Cpu& cpu, Probe& probe, std::function<void(Cycles)> reach);

  /// Throws InputError for a message that is too large to keep.
  void begin_message(std::uint64_t number, Bytes size);
  /// Call before the cipher has changed the group.
  void keep(const BlockGroup& group);
  /// Shows the message, or in a pool leaves it to `pass`.
  void replay(const Placement& placement);
  /// Shows what a pool's threads do in the stretch.
  void pass(const Stretch& stretch);

 private:
  struct OwnBlock {
    Block state;
    Burst burst;
  };

  /// A step of a kept message. `event.block` counts the blocks of the whole run.
  struct KeptStep {
    ThreadEvent event;
    CipherStep step;
    const Burst* burst;
    Block* state;
  };

  struct KeptMessage {
    std::uint64_t number = 0;
    Bytes size;
    std::vector<OwnBlock> own;
    std::vector<Block> data;
    std::vector<Block> second_pass;  ///< A block for each of `data`, or none.
    Burst data_burst;
    /// Copies, by their originals, whose slot another message may take meanwhile.
    std::map<const RoundKeys*, RoundKeys> keys;
    /// A pool's only: its steps, and how many have been shown.
    std::vector<KeptStep> steps;
    std::size_t shown = 0;
  };

  void each_step(const Placement& placement, const std::function<void(const KeptStep&)>& take);
  void show(const KeptStep& step, std::uint64_t message, Time at, Cycles latest);

  Cpu& cpu_;
  Probe& probe_;
  std::function<void(Cycles)> reach_;
  std::vector<CipherStep> own_steps_;
  bool pool_;

  std::unique_ptr<KeptMessage> message_;
  /// A pool's messages, by the ideal time of their next step.
  std::multimap<Time, std::unique_ptr<KeptMessage>> under_way_;
  Bytes bytes_under_way_{0};
  std::uint64_t blocks_before_ = 0;
  Cycles now_{0};
};

}  // namespace aessim
