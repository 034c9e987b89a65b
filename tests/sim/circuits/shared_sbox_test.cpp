#include <gtest/gtest.h>

#include "models/timing/evaluate.h"
#include "sim/config/config.h"
#include "tests/support/designs.h"

namespace aessim::test {
namespace {

std::uint64_t cycles_of(const std::string& config, Changes changes) {
  changes.insert(changes.begin(), {"workload.size=16", "key_schedule.shared_sbox=true"});
  return evaluate(load_config(config, changes).design).cycles.count();
}

TEST(SharedSbox, AddsCyclesOnlyWhereTheSboxesAreNotIdle) {
  EXPECT_EQ(cycles_of("8-bit", {}), 16 + 10 * (16 + 4U));
  EXPECT_EQ(cycles_of("aes_core", {}), 2 + 10 * 2U);
  EXPECT_EQ(cycles_of("iterative", {}), 26U);
  EXPECT_EQ(cycles_of("secworks", {}), 15 + 53U);
  EXPECT_EQ(cycles_of("8-bit", {"key_schedule.timing=precomputed"}), 10 * 4 + 176U);
}

TEST(SharedSbox, NoSboxDoesMoreThanOneLookUpACycle) {
  each_random_design(40'000, 300, [](Changes changes) {
    if (changes.front() != "architecture.topology=iterative") return;
    changes.insert(changes.end(), {"key_schedule.shared_sbox=true", "cipher.mode=ecb",
                                   "architecture.lanes=1", "workload.size=320"});
    const Design design = load_config(bare_config(), changes).design;
    const HardwareSpec& hardware = design.hardware;
    const int sboxes = hardware.round[hardware.stage_with(Transformation::sub_bytes)].width / 8 *
                       hardware.fuse * hardware.round_copies;
    const bool on_the_fly = design.key_schedule.timing == KeyTiming::on_the_fly;
    const int look_ups = rounds_for(design.cipher.key_bits) * (20 * 16 + (on_the_fly ? 20 : 1) * 4);
    EXPECT_GE(evaluate(design).cycles.real() * sboxes, look_ups);
  });
}

TEST(SharedSbox, AnExpansionCannotHideBehindTheData) {
  const Changes two_keys{"key_schedule.slots=2", "workload.messages=2", "workload.keys=2"};
  EXPECT_EQ(cycles_of("secworks", two_keys), 2 * (15 + 53U));
  Changes unshared = two_keys;
  unshared.emplace_back("key_schedule.shared_sbox=false");
  EXPECT_EQ(cycles_of("secworks", unshared), 15 + 2 * 53U);
}

}  // namespace
}  // namespace aessim::test
