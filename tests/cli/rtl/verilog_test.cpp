#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdlib>

#include "models/rtl/core.h"
#include "models/rtl/mode_logic.h"
#include "sim/config/config.h"
#include "tests/cli/rtl/random_settings.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"

#define SKIP_WITHOUT_TOOL(name) \
  if (!has_tool(name)) GTEST_SKIP() << "needs " << (name)

namespace aessim::test {
namespace {

using ::testing::HasSubstr;

constexpr const char* kIcarus = "iverilog -o bench *.v && vvp -n bench";
constexpr const char* kVerilator =
    "OBJCACHE=$(command -v ccache) verilator --binary "
    "-MAKEFLAGS 'VM_PARALLEL_BUILDS=0 OPT_FAST=-O0 OPT_GLOBAL=-O0' --top-module aes_core_tb *.v "
    ">build.log && obj_dir/Vaes_core_tb";

Outcome write_rtl(const std::string& config, const Settings& settings, int blocks = 7) {
  std::vector<std::string> words{
      "rtl", "--config", config, "--out", "rtl", "--blocks", std::to_string(blocks)};
  for (const std::string& setting : settings) words.insert(words.end(), {"--set", setting});
  return aessim(words);
}

void expect_pass(const char* simulator, const std::string& config, const Settings& settings,
                 int blocks = 7, const std::string& cycles = "") {
  SCOPED_TRACE(config + " " + ::testing::PrintToString(settings));
  const Outcome written = write_rtl(config, settings, blocks);
  ASSERT_EQ(written.status, 0) << written.err;
  const Outcome run = shell(std::string("cd rtl && ") + simulator);
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.err, "");
  EXPECT_THAT(run.out, HasSubstr(fmt::format("PASS: {} blocks in {}", blocks, cycles)));
}

/// AESSIM_RTL_DESIGNS asks for more than `usual`.
void expect_random_designs_pass(const char* simulator, unsigned seed, long usual) {
  const char* asked = std::getenv("AESSIM_RTL_DESIGNS");
  for (long left = asked != nullptr ? std::strtol(asked, nullptr, 10) : usual; left > 0; ++seed) {
    const Settings settings = random_settings(seed);
    if (rtl::obstacle(load_config(bare_config(), settings).design)) continue;
    expect_pass(simulator, bare_config(), settings, 13);
    --left;
  }
}

TEST(Verilog, PresetsTakeTheirKnownCycles) {
  SKIP_WITHOUT_TOOL("iverilog");
  for (const auto& [preset, cycles] : {std::pair{"iterative", 52},
                                       {"pipeline", 13},
                                       {"parallel", 3},
                                       {"aes_core", 24},
                                       {"8-bit", 353},
                                       {"tiny_aes", 22}}) {
    expect_pass(kIcarus, preset, {}, 2, fmt::format("{} cycles", cycles));
  }
}

TEST(Verilog, RandomDesignsMatchTheSimulatorUnderIcarus) {
  SKIP_WITHOUT_TOOL("iverilog");
  expect_random_designs_pass(kIcarus, 1000, 6);
}

TEST(Verilog, RandomDesignsMatchTheSimulatorUnderVerilator) {
  SKIP_WITHOUT_TOOL("verilator");
  expect_random_designs_pass(kVerilator, 1, 3);
}

TEST(Verilog, AFullLoopTurnsAtOnce) {
  SKIP_WITHOUT_TOOL("iverilog");
  expect_pass(kIcarus, bare_config(),
              {"architecture.round.0.extra_latency=2", "architecture.interleave=3",
               "architecture.input_cycles=0", "architecture.whitening_cycles=0"},
              6, "62 cycles");
}

TEST(Verilog, ABlockWaitingForItsKeyKeepsTheNextOut) {
  SKIP_WITHOUT_TOOL("iverilog");
  for (const char* interval :
       {"architecture.round.0.interval=1", "architecture.round.0.interval=2"}) {
    expect_pass(kIcarus, bare_config(),
                {"key_schedule.step=word", "architecture.round.0.extra_latency=1", interval,
                 "architecture.interleave=3", "architecture.round_copies=2"});
  }
}

TEST(Verilog, EveryScheduleRunsBothWaysAtEverySize) {
  SKIP_WITHOUT_TOOL("iverilog");
  for (const std::string_view variant : kNames<KeyVariant>) {
    for (const int bits : {128, 192, 256}) {
      for (const std::string_view timing : kNames<KeyTiming>) {
        const bool one_way = variant.find("first_word") == 0 && timing == "on_the_fly";
        expect_pass(
            kIcarus, bare_config(),
            {fmt::format("key_schedule.variant={}", variant),
             fmt::format("cipher.key_bits={}", bits), fmt::format("key_schedule.timing={}", timing),
             fmt::format("architecture.supports.directions=[encrypt{}]",
                         one_way ? "" : ", decrypt")},
            2);
      }
    }
  }
}

TEST(Verilog, ModesGetTheBlockCipherThatTheyUse) {
  SKIP_WITHOUT_TOOL("iverilog");
  for (const char* mode : {"cipher.mode=gcm", "cipher.mode=xts", "cipher.mode=cbc"}) {
    expect_pass(kIcarus, "aes_core", {mode}, 2, "24 cycles");
  }
}

TEST(Verilog, TheBenchFailsOnAWrongBitOrCycle) {
  SKIP_WITHOUT_TOOL("iverilog");
  for (const char* damage : {"sed -i \"s/8'h63;/8'h62;/; s/8'h7c;/8'h7d;/\" aes_core.v",
                             "sed -i 's/CYCLES = 84/CYCLES = 85/' aes_core_tb.v"}) {
    ASSERT_EQ(write_rtl("aes_core", {}).status, 0);
    const Outcome run = shell(fmt::format("cd rtl && {} && {}", damage, kIcarus));
    EXPECT_NE(run.status, 0);
    EXPECT_THAT(run.out, HasSubstr("FAIL"));
  }
}

TEST(Verilog, ANarrowCoreHasFewerSboxes) {
  SKIP_WITHOUT_TOOL("yosys");
  for (const auto& [width, sboxes] : {std::pair{8, 2}, {16, 4}, {32, 8}, {64, 12}, {128, 20}}) {
    ASSERT_EQ(write_rtl(bare_config(), {fmt::format("architecture.width={}", width)}).status, 0);
    const Outcome counted =
        shell(fmt::format("yosys -q -p 'read_verilog rtl/aes_core.v; hierarchy -top aes_core; "
                          "select -assert-count {} aes_lane/t:aes_sbox'",
                          sboxes));
    EXPECT_EQ(counted.status, 0) << counted.err;
  }
}

TEST(Verilog, WhatCannotBeBuiltIsRefusedByName) {
  const std::vector<std::pair<Settings, std::string>> cases{
      {{"architecture.topology=multicore"}, "topology: multicore"},
      {{"architecture.supports.key_bits=[128, 256]"}, "supports.key_bits"},
      {{"key_schedule.shared_sbox=true"}, "shared_sbox"},
      {{"key_schedule.timing=precomputed", "key_schedule.slots=2"}, "slots"},
      {{"architecture.sbox=t_table", "architecture.width=8"}, "t_table"},
      {{"architecture.sbox=bram", "architecture.fuse=2"}, "bram"},
      {{"architecture.sbox=composite", "architecture.width=32", "architecture.interleave=2",
        "architecture.round.0.extra_latency=1"},
       "extra_latency"},
      {{"architecture.interleave=2", "architecture.round.0.extra_latency=64"}, "64 blocks"},
      {{"architecture.interleave=2", "architecture.restart_cycles=1025"}, "restart_cycles"},
  };
  for (const auto& [settings, named] : cases) {
    const Outcome outcome = write_rtl(bare_config(), settings);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(named));
    EXPECT_FALSE(std::filesystem::exists(scratch_path("rtl")));
  }
}

TEST(Verilog, AnEstimateOfAnImpossibleSboxComesWithAWarning) {
  EXPECT_THAT(aessim({"--config", "parallel", "--set", "architecture.sbox=bram"}).err,
              HasSubstr("out of reach"));
  EXPECT_EQ(aessim({"--config", "pipeline", "--set", "architecture.sbox=bram"}).err, "");
}

TEST(Verilog, AFolderThatIsAFileIsAnError) {
  scratch_file("rtl", "kept");
  const Outcome outcome = write_rtl("aes_core", {});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("cannot make the folder 'rtl'"));
  EXPECT_EQ(contents(scratch_path("rtl")), "kept");
}

/// Test case 2 of McGrew and Viega's GCM specification: one block of ciphertext, then the lengths.
TEST(Verilog, GhashGivesTheSpecificationsHash) {
  SKIP_WITHOUT_TOOL("iverilog");
  scratch_file("bench.v", R"(module bench;
    reg clk = 0, clear = 1, load_h = 1, in_valid = 0;
    reg [127:0] in_data = 128'h66e94bd4ef8a2c3b884cfa59ca342b2e;
    wire busy;
    wire [127:0] hash;
    aes_ghash ghash(clk, clear, load_h, in_valid, in_data, busy, hash);
    task tick; begin #1 clk = 1; #1 clk = 0; end endtask
    task absorb(input [127:0] block); begin
      in_data = block; in_valid = 1; tick; in_valid = 0;
      while (busy) tick;
    end endtask
    initial begin
      tick; clear = 0; load_h = 0;
      absorb(128'h0388dace60b6a392f328c2b971b2fe78);
      absorb(128'd128);
      $display("%h after %0d", hash, $time / 4);
    end
  endmodule)");
  for (const std::uint64_t interval : {1U, 3U, 8U, 32U, 128U}) {
    scratch_file("ghash.v", rtl::ghash_verilog(Cycles{interval}));
    EXPECT_EQ(shell(kIcarus).out,
              fmt::format("f38cbb1ad69223dcc3457ae5b6b0f885 after {}\n", interval));
  }
}

TEST(Verilog, TheXtsTweakDoublesInItsField) {
  SKIP_WITHOUT_TOOL("iverilog");
  scratch_file("xts.v", rtl::xts_tweak_verilog());
  scratch_file("bench.v", R"(module bench;
    reg clk = 0, load = 1;
    wire [127:0] entering, leaving;
    aes_xts_tweak xts(clk, {2'b11, 126'd0}, load, 1'b1, 128'd0, entering, load, 1'b0, 128'd5, leaving);
    initial begin
      repeat (3) begin #1 clk = 1; #1 clk = 0; load = 0; end
      $display("%0h %0h", entering, leaving);
    end
  endmodule)");
  EXPECT_EQ(shell(kIcarus).out, "189 c0000000000000000000000000000005\n");
}

}  // namespace
}  // namespace aessim::test
