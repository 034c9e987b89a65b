#include <fmt/format.h>

#include "models/rtl/core.h"
#include "models/rtl/structure.h"

namespace aessim::rtl {
namespace {

constexpr Cycles kLongestSharedRest{1024};

/// Block RAM reads on a clock edge, so it must take the place of a register before or after it.
bool lookups_touch_registers(const Structure& core, std::size_t index) {
  const Cell& cell = core.cells[index];
  const bool shifts = cell.steps.front().op == Op::shift_rows;
  const bool selects_input =
      cell.slices > 1 ? shifts || !cell.shares_state() : shifts && core.ways == Ways::both;
  bool first = true;
  for (const Step& step : cell.steps) {
    if (step.op != Op::lookup) continue;
    const bool before = first && !selects_input && core.reads_one_register(index);
    const bool after =
        step.cut || (&step == &cell.steps.back() && cell.slices == 1 && !cell.shares_state());
    if (!before && !after) return false;
    first = false;
  }
  return true;
}

std::optional<std::string> cell_obstacle(const Structure& core, std::size_t index) {
  const Cell& cell = core.cells[index];
  if (cell.copies > 1) {
    return fmt::format("a stage that holds more than {} blocks. Lower its extra_latency",
                       kMostCellsInStage);
  }
  if (!cell.has(substitutes)) return std::nullopt;
  if (cell.inner_cuts() > 0 && !cell.alone) {
    return fmt::format(
        "extra_latency inside a {} S-box, in a stage whose interval is above 1, with several "
        "blocks in flight. Use an interval of 1, or an iterative design with interleave: 1",
        name_of(core.sbox));
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> sbox_obstacle(const Design& design) {
  const HardwareSpec& hardware = design.hardware;
  if (hardware.sbox == SboxStyle::t_table && !fits_t_tables(hardware)) {
    return "sbox: t_table with this round. Put sub_bytes and mix_columns in one stage at least 32 "
           "bits wide, or in two of 128 bits where mix_columns is not alone";
  }
  if (hardware.sbox != SboxStyle::bram) return std::nullopt;
  const Structure core = structure_of(design);
  for (std::size_t index = 0; index < core.cells.size(); ++index) {
    if (core.cells[index].has(substitutes) && !lookups_touch_registers(core, index)) {
      return "sbox: bram with logic on both sides of the S-box, where block RAM needs a register "
             "beside it. Use sbox: lut, or give sub_bytes a 128-bit stage of its own";
    }
  }
  return std::nullopt;
}

std::optional<std::string> obstacle(const Design& design) {
  if (design.topology == Topology::multicore) {
    return "topology: multicore, which is software. Use iterative, pipelined or parallel";
  }
  const HardwareSpec& hardware = design.hardware;
  if (hardware.supports.key_bits.size() > 1) {
    return "supports.key_bits with several sizes. Write one core for each size";
  }
  if (design.key_schedule.shared_sbox) return "key_schedule.shared_sbox: true. Set it to false";
  if (std::optional<std::string> found = sbox_obstacle(design)) return found;
  if (hardware.interleave > 1 && hardware.restart_cycles > kLongestSharedRest) {
    return fmt::format("restart_cycles above {} with interleave above 1",
                       kLongestSharedRest.count());
  }
  const Structure core = structure_of(design);
  if (core.setup_cycles > 0 && design.key_schedule.slots > 1) {
    return "key_schedule.slots above 1. The core keeps one expanded key";
  }
  for (std::size_t cell = 0; cell < core.cells.size(); ++cell) {
    if (std::optional<std::string> found = cell_obstacle(core, cell)) return found;
  }
  return std::nullopt;
}

}  // namespace aessim::rtl
