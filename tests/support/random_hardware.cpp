#include "tests/support/random_hardware.h"

#include <fmt/format.h>

namespace aessim::test {

std::string describe(const Design& design) {
  const HardwareSpec& h = design.hardware;
  std::string text = fmt::format(
      "{} {} {} {} bits, {} x {} B, {} keys in {} slots {} {}, lanes {}, input {} whitening {} "
      "output {}, uniform {} fuse {} copies {} interleave {} overlap {} restart {}, round",
      name_of(design.topology), name_of(design.cipher.mode), name_of(design.cipher.direction),
      design.cipher.key_bits, design.workload.messages.value_or(1),
      design.workload.sizes[0].size.count(), design.workload.keys, design.key_schedule.slots,
      name_of(design.key_schedule.timing), name_of(design.key_schedule.step), h.lanes,
      h.input_cycles.count(), h.whitening_cycles.count(), h.output_cycles.count(), h.uniform_rounds,
      h.fuse, h.round_copies, h.interleave, h.overlap_io, h.restart_cycles.count());
  for (const RoundStageSpec& stage : h.round) {
    text += fmt::format(" [{} units {}+{}]", stage.units.size(), stage.interval.count(),
                        stage.extra_latency.count());
  }
  return text;
}

int RandomDesigns::number(int least, int most) {
  return least + static_cast<int>(random_() % static_cast<unsigned>(most - least + 1));
}

ByteString RandomDesigns::bytes(int count) {
  ByteString drawn(static_cast<std::size_t>(count));
  for (std::uint8_t& byte : drawn) byte = static_cast<std::uint8_t>(random_());
  return drawn;
}

std::vector<RoundStageSpec> RandomDesigns::round() {
  std::vector<Transformation> units = RoundStageSpec{}.units;
  if (number(0, 1) == 1) std::swap(units[0], units[1]);
  std::vector<RoundStageSpec> stages;
  for (const Transformation unit : units) {
    if (stages.empty() || number(0, 1) == 1) {
      stages.push_back({{},
                        128,
                        number(0, 1) == 1 ? Cycles{1} : cycles(1, 5),
                        number(0, 1) == 1 ? Cycles{0} : cycles(0, 5)});
    }
    stages.back().units.push_back(unit);
  }
  return stages;
}

Design RandomDesigns::plain(Topology topology) {
  Design design;
  design.topology = topology;
  design.cipher.key_bits = 128 + 64 * number(0, 2);
  design.cipher.key = bytes(design.cipher.key_bits / 8);
  HardwareSpec& hardware = design.hardware;
  hardware.input_cycles = number(0, 5) == 0 ? cycles(0, 60) : cycles(0, 3);
  hardware.output_cycles = number(0, 5) == 0 ? cycles(0, 60) : cycles(0, 3);
  if (topology == Topology::parallel) return design;
  hardware.whitening_cycles = cycles(0, 3);
  hardware.uniform_rounds = number(0, 1) == 1;
  if (number(0, 3) == 0) {
    hardware.fuse = number(1, 10);
  } else {
    hardware.round = round();
  }
  if (topology == Topology::pipelined) return design;
  hardware.round_copies = number(1, 3);
  hardware.overlap_io = number(0, 1) == 1;
  hardware.restart_cycles = number(0, 1) == 1 ? Cycles{0} : cycles(1, 9);
  return design;
}

void RandomDesigns::choose_cipher(CipherSpec& cipher) {
  cipher.mode = static_cast<Mode>(number(0, static_cast<int>(kModes.size()) - 1));
  cipher.direction = static_cast<Direction>(number(0, 1));
  cipher.iv = bytes(16);
  // Near the top of the counter, to carry through every byte.
  if (number(0, 3) == 0) std::fill(cipher.iv.begin(), cipher.iv.end() - 1, 0xff);
  if (cipher.direction == Direction::encrypt && number(0, 1) == 1) cipher.padding = Padding::pkcs7;
  if (cipher.mode == Mode::xts) {
    cipher.key_bits = 128 * number(1, 2);
    cipher.key = bytes(cipher.key_bits / 4);
  } else if (cipher.mode == Mode::gcm) {
    cipher.iv = bytes(number(0, 2) == 0 ? number(1, 40) : 12);
    cipher.aad = bytes(number(0, 1) * number(0, 70));
    cipher.tag_bits = 8 * number(4, 16);
  } else if (cipher.mode == Mode::ccm) {
    cipher.iv.resize(static_cast<std::size_t>(number(7, 13)));
    cipher.aad = bytes(number(0, 1) * number(0, 70));
    cipher.tag_bits = 16 * number(2, 8);
  } else if (cipher.mode == Mode::cmac) {
    cipher.tag_bits = 8 * number(4, 16);
  }
}

Design RandomDesigns::wild() {
  Design design =
      plain(number(0, 1) == 1 ? Topology::iterative : static_cast<Topology>(number(1, 2)));
  design.hardware.lanes = number(0, 1) == 1 ? 1 : number(2, 3);
  design.hardware.interleave = design.topology == Topology::iterative ? number(1, 9) : 1;
  design.hardware.ghash = {cycles(1, 6), cycles(0, 3), number(1, 3)};
  KeyScheduleSpec& keys = design.key_schedule;
  keys.timing = static_cast<KeyTiming>(number(0, 1));
  keys.step = number(0, 2) == 0 ? KeyStep::word : KeyStep::round_key;
  keys.setup_cycles = cycles(0, 4);
  keys.slots = number(1, 3);
  choose_cipher(design.cipher);

  WorkloadSpec& workload = design.workload;
  const int least = design.cipher.mode == Mode::xts ? 16 : 0;
  workload.sizes = {{Bytes{cycles(least, 600).count()}, 2},
                    {Bytes{cycles(least, 40).count()}, 1},
                    {Bytes{16 * cycles(least / 16, 2).count()}, 1}};
  workload.messages = cycles(1, 12).count();
  workload.keys = cycles(1, 4).count();
  workload.seed = random_();
  if (number(0, 2) == 0) workload.bits_per_second = 1e8 * number(1, 80);
  return design;
}

void set_blocks(Design& design, std::uint64_t blocks) {
  design.workload.sizes = {{Bytes{16 * blocks}, 1}};
}

}  // namespace aessim::test
