#include "models/circuits/engine/plan.h"

#include <algorithm>
#include <numeric>

#include "models/design/layout.h"

namespace aessim::circuits {

EnginePlan plan_engine(const Design& design) {
  constexpr std::size_t kMostLengthBytes = 4;
  const HardwareSpec& hardware = design.hardware;
  const ModeTraits& mode = design.cipher.traits();
  EnginePlan plan;
  plan.bus_bits = hardware.stream_width.value();
  if (mode.enciphers_data) plan.directions = directions_of(hardware.supports);
  plan.iv_bits = 8 * static_cast<int>(mode.iv_bytes == 0 ? 0 : design.cipher.iv.size());
  if (mode.length_beside_iv) {
    plan.length_bits =
        8 * static_cast<int>(std::min(design.cipher.length_field_bytes(), kMostLengthBytes));
  }

  const auto chains_if = [&](bool encrypts) {
    return mode.chaining == Chaining::always ||
           (mode.chaining == Chaining::in_encryption && encrypts);
  };
  // Ciphertext stealing works on single blocks, as a chain does.
  if (!chains_if(plan.directions != Directions::decrypt) && !mode.tweaked) {
    plan.step_blocks = std::gcd(std::max(plan.bus_bits / 128, 1), hardware.lanes);
    if (mode.ghash) plan.step_blocks = std::gcd(plan.step_blocks, hardware.ghash.lanes);
  }
  plan.lane_groups = hardware.lanes / plan.step_blocks;

  const CoreLayout layout = lay_out_core(design, hardware.supports.key_bits.back());
  std::uint64_t places = layout.places();
  if (layout.contexts.count > 0) {
    // With overlap_io, a block in the input or the output stage holds no context.
    const int beside = hardware.overlap_io ? 2 : 0;
    places = std::min(places, static_cast<std::uint64_t>(layout.contexts.count + beside));
  }
  places *= static_cast<std::uint64_t>(plan.lane_groups);
  if (chains_if(plan.directions == Directions::encrypt)) {
    plan.steps_in_flight = std::min<std::uint64_t>(places, mode.two_passes ? 2 : 1);
  } else if (places > 1) {
    // A queue says that it has room a cycle after it does, so it needs a place to spare.
    plan.steps_in_flight = places + 1;
    plan.steps_out = 2;
  }
  return plan;
}

}  // namespace aessim::circuits
