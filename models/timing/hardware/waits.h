#pragma once

#include <array>

#include "models/design/quantities.h"

namespace aessim {

/// What the front of the design is waiting for.
enum class Wait {
  lanes,      ///< Nothing else: every lane has all that it can take.
  arrival,    ///< The next message.
  host,       ///< The host, which is handing it over.
  expansion,  ///< Its key, which is being expanded.
  key_slot,   ///< A slot for its key.
  result,     ///< The result that the next block depends on.
  ghash,      ///< The multipliers, which have fallen behind.
  end,        ///< The last blocks, as there are no more to give.
};

/// Why no block is on offer, and when that may change with no block completing.
struct Hold {
  Wait wait = Wait::lanes;
  Cycles until = kNever;
};

/// The cycles for which a free lane was kept waiting, by cause.
class WaitTimes {
 public:
  Cycles& operator[](Wait wait) { return times_[static_cast<std::size_t>(wait)]; }
  Cycles operator[](Wait wait) const { return times_[static_cast<std::size_t>(wait)]; }

 private:
  std::array<Cycles, static_cast<std::size_t>(Wait::end) + 1> times_{};
};

}  // namespace aessim
