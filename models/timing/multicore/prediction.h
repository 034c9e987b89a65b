#pragma once

#include <optional>

#include "models/timing/multicore/plan.h"

namespace aessim {

// The multicore timing model without SystemC or data. The simulated machine keeps the same time.
// These read the design's cipher, key schedule, clock and threads, and ignore its workload. They
// take microseconds for any size (a ring out of lockstep: under a millisecond).

/// The cycles of a run of like messages, all waiting and under one key, before rounding. Start-up
/// and key expansion are included. Each message is followed.
double predict_cycles(const Design& design, Bytes size, std::uint64_t messages = 1);

/// The cycles that a message adds to an endless run of its like, all waiting and under one key.
double sustained_cycles(const Design& design, Bytes size);

/// The design without what its CPU pays only once in a run. A pool's first threads would otherwise
/// seem to have settled while the others are still starting.
Design warmed_up(Design design);

/// The size, in whole blocks, from which the threads beat one thread: on one message, or
/// for a pool on an endless run. None if they lose at 1 TiB.
std::optional<Bytes> break_even_size(const Design& design);

}  // namespace aessim
