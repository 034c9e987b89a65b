#include <fmt/format.h>
#include <gtest/gtest.h>

#include "models/circuits/modes/mode_logic.h"
#include "models/netlist/evaluator.h"

namespace aessim::test {
namespace {

void set_block(netlist::Evaluator& logic, const char* port, std::uint64_t high, std::uint64_t low,
               int lane = 0) {
  logic.set(port, high, 128 * lane + 64);
  logic.set(port, low, 128 * lane);
}

void pulse(netlist::Evaluator& logic, const char* port, std::uint64_t value,
           std::uint64_t cycles = 1) {
  logic.set(port, value);
  logic.tick();
  logic.set(port, 0);
  while (--cycles > 0) logic.tick();
}

/// Test case 2 of McGrew and Viega's GCM specification: one block of ciphertext, then the lengths.
TEST(ModeLogic, GhashGivesTheSpecificationsHashInTime) {
  for (const std::uint64_t interval : {1U, 2U, 3U, 8U, 50U, 128U, 200U}) {
    for (const std::uint64_t extra : {0U, 1U, 2U, 20U}) {
      Design design;
      design.key_schedule.slots = 3;
      design.hardware.ghash = {Cycles{interval}, Cycles{extra}, 2};
      netlist::Evaluator ghash(circuits::ghash_logic(design, {}));
      pulse(ghash, "clear", 1);
      ghash.set("slot", 2);
      set_block(ghash, "in_data", 0x66e94bd4ef8a2c3b, 0x884cfa59ca342b2e, 1);
      pulse(ghash, "load_h", 2);
      set_block(ghash, "in_data", 0x0388dace60b6a392, 0xf328c2b971b2fe78, 1);
      pulse(ghash, "in_valid", 2, interval + extra);
      set_block(ghash, "in_data", 0, 128, 1);
      pulse(ghash, "in_valid", 2, interval + extra);
      EXPECT_EQ(fmt::format("{:016x}{:016x}", ghash.get("hash", 64), ghash.get("hash")),
                "f38cbb1ad69223dcc3457ae5b6b0f885")
          << interval << " + " << extra;
    }
  }
}

TEST(ModeLogic, TheXtsTweakDoublesInItsField) {
  netlist::Evaluator xts(circuits::xts_logic(Design()));
  set_block(xts, "tweak", std::uint64_t{3} << 62, 0);
  set_block(xts, "out_data", 0, 5);
  xts.set("in_step", 1);
  xts.set("out_load", 1);
  pulse(xts, "in_load", 1, 3);
  EXPECT_EQ(xts.get("in_masked"), 0x189U);
  EXPECT_EQ(xts.get("in_masked", 64), 0U);
  EXPECT_EQ(xts.get("out_masked"), 5U);
  EXPECT_EQ(xts.get("out_masked", 64), std::uint64_t{3} << 62);
}

}  // namespace
}  // namespace aessim::test
