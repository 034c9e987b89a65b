#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "models/circuits/target_memory.h"
#include "sim/config/config.h"
#include "tests/sim/circuits/core_driver.h"
#include "tests/support/designs.h"
#include "tests/support/program.h"

namespace aessim::test {
namespace {

Changes with_storage(Changes design, std::string_view technology, std::string_view storage) {
  design.push_back(fmt::format("target.technology={}", technology));
  design.push_back(fmt::format("key_schedule.storage={}", storage));
  return design;
}

Area area_of(const Changes& design) {
  return priced(load_config(bare_config(), design)).cost.value().total;
}

TEST(KeyStorage, EveryScheduleFillsItsRamAtEverySize) {
  // One word, part of a tile, and several banks.
  constexpr std::array kSlots{1, 3, 40, 300, 1024};
  std::size_t turn = 0;
  for (const std::string_view variant : kNames<KeyVariant>) {
    for (const char* sizes : {"128", "192", "256", "[128, 192, 256]"}) {
      for (const char* technology : {"xc7", "ice40"}) {
        for (const char* storage : {"ram", "auto"}) {
          const Changes design = with_storage(
              {fmt::format("key_schedule={{variant: {}, timing: precomputed, slots: {}}}", variant,
                           kSlots[turn % kSlots.size()]),
               fmt::format("architecture.topology={}", turn % 3 == 0 ? "pipelined" : "iterative"),
               fmt::format("cipher.key_bits={}", sizes[0] == '[' ? "192" : sizes),
               fmt::format("architecture.supports={{key_bits: {}, directions: [encrypt, decrypt]}}",
                           sizes)},
              technology, storage);
          ++turn;
          SCOPED_TRACE(::testing::PrintToString(design));
          expect_simulators_results(design);
        }
      }
    }
  }
}

TEST(KeyStorage, RandomDesignsKeepTheirKeysInRam) {
  std::size_t turn = 0;
  each_random_design(40'000, 15, [&](Changes design) {
    design.push_back(fmt::format("key_schedule.slots={}", std::array{2, 5, 33, 70, 600}[turn % 5]));
    design = with_storage(design, turn++ % 2 == 0 ? "xc7" : "ice40", "ram");
    SCOPED_TRACE(::testing::PrintToString(Changes(design.end() - 3, design.end())));
    expect_simulators_results(design);
  });
}

/// The address depends on where the stage is in its turn, and on which block comes next.
TEST(KeyStorage, BlockRamKeepsUpWithStagesOfSeveralCycles) {
  for (const char* shape : {"topology: pipelined", "topology: iterative",
                            "topology: iterative, interleave: 3, round_copies: 2"}) {
    for (const int width : {128, 64, 16}) {
      for (const char* round :
           {"[{units: [sub_bytes, shift_rows, mix_columns, add_round_key], extra_latency: 6}]",
            "[{units: [sub_bytes, shift_rows, mix_columns, add_round_key], interval: 9}]",
            "[{units: [sub_bytes, shift_rows]}, {units: [mix_columns, add_round_key]}]"}) {
        const Changes design = with_storage(
            {fmt::format("architecture={{{}, width: {}, round: {}}}", shape, width, round),
             "key_schedule={timing: precomputed, slots: 5}"},
            "ice40", "ram");
        SCOPED_TRACE(::testing::PrintToString(design));
        EXPECT_GT(area_of(design).brams, 0U);
        expect_simulators_results(design);
      }
    }
  }
}

TEST(KeyStorage, ChangesCostAndNotCycles) {
  for (const char* timing : {"precomputed", "on_the_fly"}) {
    const Changes design{fmt::format("key_schedule={{timing: {}, slots: 16}}", timing),
                         "cipher.direction=decrypt", "workload.keys=20", "workload.messages=50",
                         "workload.key_order=uniform"};
    const nlohmann::json ram = result_of(bare_config(), with_storage(design, "xc7", "ram"));
    const nlohmann::json registers =
        result_of(bare_config(), with_storage(design, "xc7", "registers"));
    EXPECT_EQ(ram["cycles"], registers["cycles"]) << timing;
    EXPECT_GE(registers["ffs"].get<int>() - ram["ffs"].get<int>(), 15 * 128) << timing;
  }
}

TEST(KeyStorage, BlockRamServesOnlyAnAddressThatIsKnownACycleAhead) {
  const auto block_rams = [](const char* timing) {
    return area_of(with_storage({fmt::format("key_schedule={{timing: {}, slots: 1024}}", timing),
                                 "cipher.direction=decrypt"},
                                "xc7", "ram"))
        .brams.value();
  };
  EXPECT_GT(block_rams("precomputed"), 0U);
  // A block reads its first key by `in_slot`, in the cycle in which it enters.
  EXPECT_EQ(block_rams("on_the_fly"), 0U);
}

/// A flip-flop counts as half a LUT, and so do 32 bits of block RAM. The choice is made for each
/// table of one lane, so it overlooks that lanes share flip-flops: see docs/cost-model.md.
TEST(KeyStorage, AutoIsAsSmallAsTheBetterChoice) {
  for (const auto& [technology, block_bits, margin] :
       {std::tuple{"xc7", 36 * 1024, 1.001}, {"ice40", 4 * 1024, 1.05}}) {
    for (const char* topology : {"iterative", "pipelined"}) {
      for (const std::string_view timing : kNames<KeyTiming>) {
        for (const int lanes : {1, 8}) {
          for (const int slots : {1, 2, 4, 64, 1024}) {
            const Changes design{
                fmt::format("architecture={{topology: {}, lanes: {}}}", topology, lanes),
                fmt::format("key_schedule={{timing: {}, slots: {}}}", timing, slots),
                "cipher.direction=decrypt"};
            const auto size = [&, technology = technology, bits = block_bits](const char* storage) {
              const Area area = area_of(with_storage(design, technology, storage));
              return static_cast<double>(area.luts.value()) +
                     static_cast<double>(area.ffs.value()) / 2 +
                     static_cast<double>(area.brams.value()) * bits / 64;
            };
            EXPECT_LE(size("auto"), margin * std::min(size("ram"), size("registers")))
                << technology << ::testing::PrintToString(design);
          }
        }
      }
    }
  }
}

TEST(KeyStorage, AutoTakesFlipFlopsWhereThereIsNoRam) {
  const Changes design{"key_schedule={timing: precomputed, slots: 64}"};
  EXPECT_EQ(area_of(with_storage(design, "osu018", "auto")).gate_equivalents.value(),
            area_of(with_storage(design, "osu018", "registers")).gate_equivalents.value());
}

TEST(KeyStorage, ARowNamesItsTile) {
  const circuits::RamShape block = circuits::RamShape::of_row("block_ram_512x36").value();
  EXPECT_EQ(std::tie(block.block, block.words, block.bits), std::tuple(true, 512U, 36));
  const circuits::RamShape luts = circuits::RamShape::of_row("lut_ram_64x3").value();
  EXPECT_EQ(std::tie(luts.block, luts.words, luts.bits), std::tuple(false, 64U, 3));
  for (const char* row :
       {"", "ram_sbox", "dual_ram_sbox", "_ram_64x3", "big_ram_64x3", "lut_ram_", "lut_ram_64",
        "lut_ram_64x", "lut_ram_64x0", "lut_ram_1x8", "lut_ram_48x3", "lut_ram_064x3",
        "lut_ram_-64x3", "lut_ram_64x-3", "lut_ram_64x3x", "block_ram_4294967296x8"}) {
    EXPECT_FALSE(circuits::RamShape::of_row(row).has_value()) << row;
  }
}

}  // namespace
}  // namespace aessim::test
