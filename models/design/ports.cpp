#include "models/design/ports.h"

#include <algorithm>

#include "models/design/masking.h"

namespace aessim {

bool is_serial(const Design& design) {
  const HardwareSpec& hardware = design.hardware;
  if (hardware.port_width != 8 || design.topology != Topology::iterative) return false;
  HardwareSpec serial;
  serial.port_width = serial.width = 8;
  serial.input_cycles = Cycles{kBlockBytes};
  serial.whitening_cycles = Cycles{0};
  // A masked S-box is too large to have two of, so the state and the key then take turns at one.
  const bool masked = hardware.masking.order > 0;
  serial.masking = hardware.masking;
  serial.round = {
      {hardware.round.front().units, 8, Cycles{kBlockBytes}, masked_sbox_cycles(hardware)}};
  serial.restart_cycles = std::min(hardware.restart_cycles, Cycles{1});
  // These change nothing in it.
  serial.sbox = hardware.sbox;
  serial.ghash = hardware.ghash;
  serial.clock_gating = hardware.clock_gating;
  serial.uniform_rounds = hardware.uniform_rounds;
  const KeyScheduleSpec& keys = design.key_schedule;
  return hardware == serial && keys.standard_aes() && keys.timing == KeyTiming::on_the_fly &&
         keys.step == KeyStep::round_key && keys.shared_sbox == masked;
}

Cycles port_stage_cycles(const Design& design) {
  const int width = design.hardware.port_width;
  return Cycles{width == 128 || is_serial(design) ? 0 : static_cast<std::uint64_t>(128 / width)};
}

Cycles key_port_cycles(const Design& design) {
  const auto bits = static_cast<std::uint64_t>(design.hardware.supports.key_bits.back());
  return Cycles{port_stage_cycles(design).count() * bits / 128};
}

}  // namespace aessim
