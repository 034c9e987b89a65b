#include "models/design/shared_sbox.h"

#include <algorithm>

#include "models/design/expansion_plan.h"
#include "models/design/masking.h"

namespace aessim {
namespace {

Cycles cycles_for(int bits, int width) {
  return Cycles{static_cast<std::uint64_t>(std::max(bits / width, 1))};
}

/// From the start of SubBytes to the first whole column in AddRoundKey's stage, in the quickest
/// round.
Cycles until_key_is_added(const HardwareSpec& hardware, std::size_t first, std::size_t last) {
  Cycles time = cycles_for(32, hardware.round[last].width) - Cycles{1};
  for (std::size_t place = first; place < last; ++place) {
    const RoundStageSpec& stage = hardware.round[place];
    if (!hardware.last_round_skips(stage)) time += stage.interval + stage.extra_latency;
  }
  return time;
}

}  // namespace

std::optional<SboxTurns> sbox_turns(const Design& design) {
  if (!design.key_schedule.shared_sbox) return std::nullopt;
  const HardwareSpec& hardware = design.hardware;
  SboxTurns turns;
  turns.stage = hardware.stage_with(Transformation::sub_bytes);
  const std::size_t adding = hardware.stage_with(Transformation::add_round_key);
  const RoundStageSpec stage = stage_as_built(design, turns.stage);
  const Cycles gadgets = masked_sbox_cycles(hardware);
  turns.data_cycles = cycles_for(128, stage.width);
  turns.word_cycles = cycles_for(32, stage.width);
  turns.every_round = design.key_schedule.timing == KeyTiming::on_the_fly;
  turns.key_first = turns.every_round && adding == turns.stage;
  turns.setup_step = turns.word_cycles + std::max(stage.extra_latency, gadgets);

  // The next block may come after one interval, but a lone block has the S-boxes to itself.
  const bool lone = hardware.interleave == 1;
  const Cycles own = lone ? stage.interval + stage.extra_latency : stage.interval;
  const bool runs_on = lone && turns.every_round && !turns.key_first;
  const Cycles available =
      runs_on ? until_key_is_added(hardware, turns.stage, adding) + Cycles{1} : own;
  const Cycles needed = turns.data_cycles + (turns.every_round ? turns.word_cycles : Cycles{0});
  turns.added = std::max(needed + gadgets, available) - available;
  turns.spare = std::min({available + turns.added - needed, own + turns.added - turns.data_cycles,
                          std::max(stage.extra_latency, gadgets)});
  if (runs_on) turns.key_due = available + turns.added - Cycles{1};
  return turns;
}

Cycles setup_step_cycles(const Design& design) {
  const std::optional<SboxTurns> turns = sbox_turns(design);
  return turns ? turns->setup_step : masked_sbox_cycles(design.hardware) + Cycles{1};
}

Cycles key_setup_cycles(const Design& design, int key_bits) {
  const KeyScheduleSpec& keys = design.key_schedule;
  const ExpansionPlan plan = plan_expansion(keys.variant, key_bits);
  Cycles expansion = expansion_cycles(plan, keys.step);
  if (const std::optional<SboxTurns> turns = sbox_turns(design)) {
    // The branches of a forked schedule take turns too.
    expansion = std::max(expansion, turns->setup_step * static_cast<std::uint64_t>(plan.rounds));
  } else if (design.hardware.masking.order > 0) {
    expansion = std::max(
        expansion, setup_step_cycles(design) * static_cast<std::uint64_t>(plan.serial_round_keys));
  }
  return expansion + keys.setup_cycles;
}

}  // namespace aessim
