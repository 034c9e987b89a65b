#include "models/timing/multicore/plan.h"

#include "models/timing/multicore/ring_layout.h"

namespace aessim {

std::size_t most_threads(const Design& design) {
  const MulticoreSpec& spec = design.multicore;
  if (spec.partition == Partition::stages) return ring_groups(design).size();
  if (design.cipher.chained() && !spec.pool) return 1;
  return static_cast<std::size_t>(spec.threads.value_or(spec.cpu.cores));
}

Design on_one_thread(Design design) {
  design.multicore.threads = 1;
  design.multicore.partition = Partition::blocks;
  design.multicore.schedule = Schedule::static_shares;
  design.multicore.pool = false;
  return design;
}

std::unique_ptr<Plan> plan_message(const Design& design, Bytes size) {
  const bool ring =
      design.multicore.partition == Partition::stages && design.cipher.data_blocks(size) > 0;
  return ring ? plan_ring(design, size) : plan_fork_join(design, size);
}

}  // namespace aessim
