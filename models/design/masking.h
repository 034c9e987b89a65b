#pragma once

#include "models/design/design.h"

namespace aessim {

/// A masked S-box has a register after each multiplication. With one register more it multiplies
/// less at a time, and needs less randomness.
inline constexpr Cycles kQuickMaskedSbox{3};
inline constexpr Cycles kFrugalMaskedSbox{4};

/// The cycles of the stage with SubBytes that its slices leave over for registers in the S-boxes.
Cycles room_in_sboxes(const HardwareSpec& hardware);

/// The registers inside the design's masked S-box, or 0 without masking. A design that has less
/// room than this cannot be built.
Cycles masked_sbox_cycles(const HardwareSpec& hardware);

/// A stage of a loop as it is built. S-boxes that the key schedule shares must be empty before the
/// next block comes, so a masked one's registers then move from the latency into the interval.
RoundStageSpec stage_as_built(const Design& design, std::size_t place);

}  // namespace aessim
