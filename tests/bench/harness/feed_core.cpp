// Feeds a Verilated aes_core as fast as it takes blocks, for half a second, and prints the blocks a
// second of CPU time.

#include <array>
#include <cstdint>
#include <cstdio>
#include <ctime>

#include "Vaes_core.h"

namespace {

constexpr unsigned kLanes = sizeof(Vaes_core::in_data) / 16;

/// The first word of AES-128's zero block under the zero key.
constexpr std::uint32_t kFirstResult = 0x66e94bd4;

class Feeder {
 public:
  Feeder() {
    core_.rst = 1;
    tick();
    core_.rst = 0;
    core_.key_valid = 1;
    core_.out_ready = (1U << kLanes) - 1;
    core_.eval();
  }

  /// False if the core gives a wrong first result.
  bool cycle() {
    unsigned offered = 0;
    for (unsigned lane = 0; lane < kLanes; ++lane) {
      if ((core_.out_valid >> lane & 1U) != 0) {
        if (received++ == 0 && core_.out_data[4 * lane + 3] != kFirstResult) return false;
      }
      if ((core_.in_ready >> lane & 1U) == 0) continue;
      for (unsigned i = 0; i < 4; ++i) core_.in_data[4 * lane + i] = block_[i];
      ++block_[0];
      offered |= 1U << lane;
    }
    core_.in_valid = static_cast<std::uint8_t>(offered);
    const bool key_taken = core_.key_ready != 0;
    tick();
    if (key_taken) core_.key_valid = 0;
    return true;
  }

  std::uint64_t received = 0;

 private:
  void tick() {
    core_.clk = 0;
    core_.eval();
    core_.clk = 1;
    core_.eval();
  }

  Vaes_core core_;
  std::array<std::uint32_t, 4> block_{};
};

}  // namespace

int main() {
  Feeder feeder;
  const std::clock_t start = std::clock();
  std::clock_t elapsed = 0;
  for (; elapsed < CLOCKS_PER_SEC / 2; elapsed = std::clock() - start) {
    for (int i = 0; i < 10000; ++i) {
      if (!feeder.cycle()) return 1;
    }
  }
  std::printf("%f\n",
              static_cast<double>(feeder.received) * CLOCKS_PER_SEC / static_cast<double>(elapsed));
  return feeder.received > 0 ? 0 : 1;
}
