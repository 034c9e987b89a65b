#include "models/design/masking.h"

#include <algorithm>

namespace aessim {
namespace {

Cycles slices_of(const RoundStageSpec& stage) {
  return Cycles{static_cast<std::uint64_t>(128 / stage.width)};
}

}  // namespace

Cycles room_in_sboxes(const HardwareSpec& hardware) {
  const RoundStageSpec& stage = hardware.round[hardware.stage_with(Transformation::sub_bytes)];
  return stage.interval + stage.extra_latency - slices_of(stage);
}

Cycles masked_sbox_cycles(const HardwareSpec& hardware) {
  if (hardware.masking.order == 0) return Cycles{0};
  return std::clamp(room_in_sboxes(hardware), kQuickMaskedSbox, kFrugalMaskedSbox);
}

RoundStageSpec stage_as_built(const Design& design, std::size_t place) {
  const HardwareSpec& hardware = design.hardware;
  RoundStageSpec stage = hardware.round[place];
  if (hardware.interleave == 1 || !design.key_schedule.shared_sbox ||
      !stage.has(Transformation::sub_bytes))
    return stage;
  const Cycles least = slices_of(stage) + masked_sbox_cycles(hardware);
  const Cycles moved =
      std::min(std::max(least, stage.interval) - stage.interval, stage.extra_latency);
  stage.interval += moved;
  stage.extra_latency = stage.extra_latency - moved;
  return stage;
}

}  // namespace aessim
