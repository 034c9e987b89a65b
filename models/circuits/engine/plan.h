#pragma once

#include "models/circuits/signals.h"

namespace aessim::circuits {

/// A descriptor gives the AAD's length in this many bits. CCM needs a longer form from 0xff00.
inline constexpr int kAadLengthBits = 16;
inline constexpr std::uint64_t kMostEngineAad = 0xfeff;

/// The sizes of a whole engine. It works in steps: each takes a few blocks of a message, or is one
/// of the mode's own, and they are issued, enciphered and retired in order.
struct EnginePlan {
  int bus_bits = 128;
  /// The lanes that a step uses at once. Steps take turns at the groups of so many lanes.
  int step_blocks = 1;
  int lane_groups = 1;
  /// How many steps can be between issue and retirement, and between that and the output.
  std::uint64_t steps_in_flight = 1;
  std::uint64_t steps_out = 1;
  /// The directions of its messages, which need not be those of its cipher.
  Directions directions = Directions::both;
  /// The widths of the descriptor's ports. 0: there is none.
  int iv_bits = 0;
  int length_bits = 0;

  [[nodiscard]] int step_bits() const { return 128 * step_blocks; }
};

/// The design must have a stream.
EnginePlan plan_engine(const Design& design);

}  // namespace aessim::circuits
