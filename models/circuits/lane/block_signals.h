#pragma once

#include <array>

#include "models/circuits/signals.h"

namespace aessim::circuits {

/// All that travels with a block. What a design has no use for is absent, and a register that no
/// later logic reads is swept away.
struct BlockSignals {
  Signal state;
  /// The key schedule's SubWord. It passes S-boxes beside the state, and so is cut where they are.
  Signal sub_word;
  Signal window;  ///< These two are a KeyWindow.
  Signal origin;
  Signal decrypt;
  Signal size;  ///< The key's, among those supported. All blocks in a lane have the same.
  Signal slot;  ///< Where its round keys are stored.
  Signal lap;
  Signal age;   ///< Cycles since it entered the lane.
  Signal stay;  ///< Cycles since it entered the stage.
};

struct BlockField {
  const char* name;
  Signal BlockSignals::*member;
  Scope scope;
};

inline constexpr BlockField kState{"state", &BlockSignals::state, kStateRegisters};
inline constexpr BlockField kSubWord{"sub_word", &BlockSignals::sub_word, kKeySchedule};
inline constexpr BlockField kWindow{"window", &BlockSignals::window, kKeySchedule};
inline constexpr BlockField kOrigin{"origin", &BlockSignals::origin, kKeySchedule};
inline constexpr BlockField kDecrypt{"decrypt", &BlockSignals::decrypt, kControl};
inline constexpr BlockField kSize{"size", &BlockSignals::size, kControl};
inline constexpr BlockField kSlot{"slot", &BlockSignals::slot, kControl};
inline constexpr BlockField kLap{"lap", &BlockSignals::lap, kControl};
inline constexpr BlockField kAge{"age", &BlockSignals::age, kControl};
inline constexpr BlockField kStay{"stay", &BlockSignals::stay, kControl};

inline constexpr std::array kBlockFields{kState, kSubWord, kWindow, kOrigin, kDecrypt,
                                         kSize,  kSlot,    kLap,    kAge,    kStay};

}  // namespace aessim::circuits
