#pragma once

#include <array>

#include "models/circuits/engine/plan.h"
#include "models/traffic/statistics.h"

namespace aessim {

/// What an engine's front does with a cycle: it issues a step, or waits for one of the others.
enum class Spent { step, messages, key, descriptor, input, chain, cipher, mode, output };

/// Where an engine's cycles went.
struct EngineUse {
  std::array<Cycles, static_cast<std::size_t>(Spent::output) + 1> spent{};
  StageUse input{"input bus", {}, {}};
  StageUse output{"output bus", {}, {}};
  Cycles hashing;
  std::uint64_t enciphered_steps = 0;

  Cycles& operator[](Spent on) { return spent[static_cast<std::size_t>(on)]; }
  Cycles operator[](Spent on) const { return spent[static_cast<std::size_t>(on)]; }

  [[nodiscard]] std::vector<StageUse> stages(const Design& design,
                                             const circuits::EnginePlan& plan) const;
  /// What limited throughput, leaving aside any wait for messages to arrive.
  [[nodiscard]] std::string bottleneck(const Design& design, const circuits::EnginePlan& plan,
                                       const RunStatistics& run) const;
};

}  // namespace aessim
