#pragma once

#include <optional>

#include "models/design/design.h"

namespace aessim {

// The multicore timing model without SystemC or data. The simulated machine keeps the same time.
// These read the design's cipher, key schedule, clock and threads, and ignore its workload. They
// take microseconds for any size (a ring out of lockstep: under a millisecond).

/// The cycles of a run of one message, start-up and key expansion included, before rounding.
double predict_cycles(const Design& design, Bytes size);

/// The same design as a plain loop on one thread, which speed-ups are measured against.
Design on_one_thread(Design design);

/// The size, in whole blocks, from which the threads beat one thread. None if they lose at 1 TiB.
std::optional<Bytes> break_even_size(const Design& design);

}  // namespace aessim
