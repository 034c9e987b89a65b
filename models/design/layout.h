#pragma once

#include <string>
#include <vector>

#include "models/design/design.h"
#include "models/design/unit_layout.h"

namespace aessim {

enum class StageRole { input, whitening, round, output };

/// Logic closed by a register.
struct StageLayout {
  std::string name;
  StageRole role = StageRole::round;
  std::vector<UnitLayout> units;
  int width = 128;
  Cycles interval{1};
  Cycles extra_latency{0};
  /// Which of the round's stages it is a copy of.
  std::size_t place_in_round = 0;

  [[nodiscard]] Cycles latency() const { return interval + extra_latency; }
  /// How many blocks it holds at once.
  [[nodiscard]] std::uint64_t places() const {
    return (latency().count() + interval.count() - 1) / interval.count();
  }
};

/// One stay of a block in a stage.
struct Visit {
  std::size_t stage = 0;
  /// The first round that the stage works on during this stay.
  int round = 0;
  /// The stage cannot start until this long after the block entered the core, when its round key
  /// is whole. It holds the block meanwhile.
  Cycles key_ready{0};
};

/// The right to be in a loop. A block takes one as it begins `first_visit`, and gives it back as it
/// ends `last_visit`; the context then rests.
struct ContextLayout {
  int count = 0;  ///< 0: there is no loop, and no limit.
  std::size_t first_visit = 0;
  std::size_t last_visit = 0;
  Cycles rest{0};
};

/// The structure of one lane: its stages, and the route that every block takes through them.
struct CoreLayout {
  int rounds = 10;
  std::vector<StageLayout> stages;
  std::vector<Visit> route;
  ContextLayout contexts;

  /// The most blocks that can be inside at once.
  [[nodiscard]] std::uint64_t places() const;
  /// For each stage, the cycles for which one block keeps it busy.
  [[nodiscard]] std::vector<Cycles> demand() const;
};

/// The layout of a hardware design, for the key size of its cipher.
CoreLayout lay_out_core(const Design& design);
/// The same hardware's, for another size that it supports.
CoreLayout lay_out_core(const Design& design, int key_bits);

}  // namespace aessim
