#pragma once

#include "models/circuits/signals.h"
#include "models/circuits/target_memory.h"

/// The logic that a mode adds beside a core that has no stream. It is priced with the core, and
/// written to a file of its own, but not wired to the core.
namespace aessim::circuits {

/// GCM's multipliers. With `in_valid`, lane i's sum becomes (sum + in_data) * H, in `interval` plus
/// `extra_latency` cycles, and `hash` adds the lanes' sums. `load_h` takes a lane's H, or its power
/// of H, from `in_data` into `slot`, which also chooses the H to use. `clear` zeroes the sums.
ModulePtr ghash_logic(const Design& design, const TargetMemory& target);

/// XTS's masks, for blocks on their way into each lane and out of it. Each side keeps its own
/// tweak, so any number of blocks can be in between. Here byte 0 of a block is in its low bits.
ModulePtr xts_logic(const Design& design);

}  // namespace aessim::circuits
