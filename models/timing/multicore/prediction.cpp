#include "models/timing/multicore/prediction.h"

#include "models/timing/multicore/run_timing.h"

namespace aessim {

double predict_cycles(const Design& design, Bytes size) {
  return static_cast<double>(RunTiming(design).place(size, true, Cycles{0}).end);
}

Design on_one_thread(Design design) {
  design.multicore.threads = 1;
  design.multicore.partition = Partition::blocks;
  design.multicore.schedule = Schedule::static_shares;
  return design;
}

std::optional<Bytes> break_even_size(const Design& design) {
  constexpr std::uint64_t kMostBlocks = (std::uint64_t{1} << 40) / kBlockBytes;
  // Equal times, summed in another order, are not a win.
  constexpr double kDraw = 1 - 1e-13;
  const Design alone = on_one_thread(design);
  const auto wins = [&](std::uint64_t blocks) {
    const Bytes size{blocks * kBlockBytes};
    return predict_cycles(design, size) < predict_cycles(alone, size) * kDraw;
  };
  if (!wins(kMostBlocks)) return std::nullopt;
  std::uint64_t winning = 1;
  while (!wins(winning)) winning *= 2;
  for (std::uint64_t losing = winning / 2; winning - losing > 1;) {
    const std::uint64_t middle = losing + (winning - losing) / 2;
    (wins(middle) ? winning : losing) = middle;
  }
  return Bytes{winning * kBlockBytes};
}

}  // namespace aessim
