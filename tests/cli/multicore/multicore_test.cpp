#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "sim/config/keys/cpu_profile.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace aessim::test {
namespace {

using nlohmann::json;

/// An AES-128 block costs 97 cycles.
std::string threads_config(const std::string& more = "") {
  return scratch_file("threads.yaml",
                      "architecture:\n  topology: multicore\n"
                      "  costs: {sub_bytes: 2, shift_rows: 3, mix_columns: 4, add_round_key: 1}\n" +
                          more);
}

std::string profile_file() {
  return scratch_file("cpu.yaml",
                      "version: 1\nclock: 2 GHz\ncores: 2\ncosts:\n  sub_bytes: 2\n"
                      "  shift_rows: 3\n  mix_columns: 4\n  add_round_key: 1\n"
                      "  decrypt: {sub_bytes: 12}\n  spawn: 1 us\n");
}

void expect_refusal(const std::vector<std::string>& arguments, const std::string& words) {
  const Outcome outcome = aessim(arguments);
  EXPECT_EQ(outcome.status, 2) << words;
  EXPECT_EQ(outcome.out, "");
  EXPECT_NE(outcome.err.find(words), std::string::npos) << outcome.err;
}

TEST(MulticoreCli, TheRingPresetGivesBarhoushEquations) {
  const json ring = result_of("thread-ring");
  EXPECT_EQ(ring["cycles"], (3 + 1280 * 10) * 13840);
  EXPECT_NEAR(ring["speedup"].get<double>(), 1.71, 0.005);
  EXPECT_EQ(ring["hotspots"][0]["name"], "mix_columns");
  EXPECT_EQ(ring["bottleneck"], "the ring's slowest thread, mix_columns");
  EXPECT_EQ(result_of("thread-ring", {"architecture.threads=1"})["cycles"], 1280 * 237150);
}

TEST(MulticoreCli, TheReportAccountsForEveryCycle) {
  const json result =
      result_of(threads_config(), {"workload.size=176", "architecture.costs.spawn=10"});
  EXPECT_EQ(result["cycles"], 30 + 5 * 97);
  EXPECT_EQ(result["threads"], 4);
  EXPECT_EQ(result["latency_cycles"], 97);
  EXPECT_DOUBLE_EQ(result["speedup"].get<double>(), 11 * 97 / 515.0);
  EXPECT_DOUBLE_EQ(result["efficiency"].get<double>(), 11 * 97 / 515.0 / 4);
  EXPECT_EQ(result["break_even_bytes"], 32);
  EXPECT_EQ(result["busy_cores"], json::parse(R"([{"cores":0,"cycles":0},{"cores":1,"cycles":301},
      {"cores":2,"cycles":20},{"cores":3,"cycles":20},{"cores":4,"cycles":174}])"));
  EXPECT_EQ(result["hotspots"][0], json::parse(R"({"name":"mix_columns","cycles":396})"));
  EXPECT_EQ(result["stages"][1],
            json::parse(R"({"name":"thread 1","busy":194,"stalled":0,"idle":321})"));
  EXPECT_TRUE(result_of("pipeline")["speedup"].is_null());
}

TEST(MulticoreCli, KeysMissTheirSlotsAndMessagesWaitToArrive) {
  const std::string config = threads_config("workload: {size: 64, messages: 6, keys: 3}\n");
  const std::string expansion = "architecture.costs.key_expansion=100";
  EXPECT_EQ(result_of(config, {expansion, "key_schedule.slots=2"})["cycles"], 6 * 197);
  const json kept = result_of(config, {expansion, "key_schedule.slots=3"});
  EXPECT_EQ(kept["cycles"], 6 * 97 + 300);
  EXPECT_EQ(kept["key_setup_cycles"], 300);
  const json paced = result_of(config, {"workload.rate=51.2 Mb/s"});
  EXPECT_EQ(paced["cycles"], 5 * 1000 + 97);
  EXPECT_EQ(paced["message_latency_max_cycles"], 97);
  EXPECT_EQ(paced["speedup"], 4.0);
}

TEST(MulticoreCli, TheBottleneckNamesItsCause) {
  const std::vector<std::pair<std::string, std::string>> causes{
      {"workload.seed=1", "computing on 4 threads"},
      {"cipher.mode=cbc", "the mode's chain"},
      {"architecture.threads=8", "8 threads share 4"},
      {"architecture.smt=2", "SMT"},
      {"architecture.memory_bandwidth=10 Mb/s", "memory bandwidth"},
      {"architecture.costs.spawn=1 ms", "starting and joining"},
      {"architecture.costs.startup=1 ms", "the serial part"},
      {"architecture.costs.key_expansion=1 ms", "the key schedule"}};
  for (const auto& [change, words] : causes) {
    const std::string bottleneck = result_of(threads_config(), {change})["bottleneck"];
    EXPECT_NE(bottleneck.find(words), std::string::npos) << change << ": " << bottleneck;
  }
}

TEST(MulticoreCli, TheBottleneckSeesWhatOneThreadDoesWhileTheOthersWait) {
  const auto bottleneck = [](const std::vector<std::string>& sets) {
    return result_of(threads_config(), sets)["bottleneck"];
  };
  // H, J0 and 64 folds take 194 + 6400 cycles, and 16 blocks on each thread 3152.
  EXPECT_EQ(bottleneck({"cipher.mode=gcm", "architecture.costs.ghash=100",
                        "architecture.schedule=dynamic"}),
            "H, J0 and GHASH on the main thread alone, 68% of the time");
  EXPECT_EQ(bottleneck({"cipher.mode=xts", "workload.size=64", "architecture.costs.tweak=1e4",
                        "architecture.partition=stages"}),
            "the mode's work on the main thread alone, 100% of the time");
  EXPECT_EQ(bottleneck({"workload.size=112"}),
            "uneven shares: the main thread has 57% of the work on the data");
  EXPECT_EQ(bottleneck({"architecture.costs.startup=1e4", "workload.size=8 KiB",
                        "architecture.costs.key_expansion=1e4", "architecture.threads=2",
                        "architecture.costs.spawn=2e4"}),
            "computing on 2 threads: mix_columns is 21% of the work");
}

TEST(MulticoreCli, TheDefaultCpuTakesTheSameCyclesAtAnyClock) {
  EXPECT_EQ(
      result_of("multicore", {"architecture.cpu=null", "architecture.clock=100MHz"})["cycles"],
      result_of("multicore", {"architecture.cpu=null", "architecture.clock=3GHz"})["cycles"]);
}

TEST(MulticoreCli, WarnsWhenAnEarlierFileOverrulesTheChosenProfile) {
  const std::string cpu = "architecture.cpu=" + profile_file();
  const std::string config = threads_config("  cores: 8\n  clock: 2000 MHz\n");
  const std::string warning = aessim({"--config", config, "--set", cpu}).err;
  EXPECT_NE(warning.find("architecture.cores: 8 is used, not the profile's 2"), std::string::npos)
      << warning;
  EXPECT_EQ(warning.find("clock"), std::string::npos) << warning;
  EXPECT_EQ(aessim({"--config", config, "--set", cpu, "--set", "architecture.cores=6"}).err, "");
}

TEST(MulticoreCli, AProfileSuppliesWhatTheConfigLeavesOut) {
  profile_file();
  const std::string config =
      scratch_file("uses.yaml", "architecture: {topology: multicore, cpu: cpu.yaml}\n");
  EXPECT_EQ(result_of(config)["cycles"], 2000 + 32 * 97);
  EXPECT_EQ(result_of(config, {"architecture.clock=1GHz"})["cycles"], 1000 + 32 * 97);
  EXPECT_EQ(result_of(config, {"architecture.cores=4"})["cycles"], 6000 + 16 * 97);
  const std::string decrypt = "cipher.direction=decrypt";
  EXPECT_EQ(result_of(config, {decrypt})["cycles"], 2000 + 32 * 197);
  EXPECT_EQ(result_of(config, {decrypt, "architecture.costs.sub_bytes=1"})["cycles"],
            2000 + 32 * 87);
}

TEST(MulticoreCli, TheResolvedConfigGivesTheSameResult) {
  const std::string groups =
      "architecture.groups=[{units: [sub_bytes, shift_rows]}, "
      "{units: [mix_columns, add_round_key]}]";
  for (const json& result :
       {result_of("multicore", {"cipher.direction=decrypt"}), result_of("thread-ring", {groups}),
        result_of("multicore", {"architecture.cpu=" + profile_file()})}) {
    EXPECT_EQ(result_of(scratch_file("again.json", result["config"].dump())), result);
  }
}

TEST(MulticoreCli, AWrittenProfileReadsBack) {
  CpuProfile profile = load_cpu_profile(profile_file());
  profile.source = "Measured: \"twice\" # really\nand again";
  profile.cpu.memory_bandwidth = 8e10;
  const CpuProfile again = load_cpu_profile(scratch_file("again.yaml", cpu_profile_text(profile)));
  EXPECT_EQ(again.source, profile.source);
  EXPECT_EQ(again.clock.hertz(), 2e9);
  EXPECT_EQ(again.cpu.memory_bandwidth, 8e10);
  EXPECT_EQ(again.cpu.costs.spawn, 2000);
  EXPECT_EQ(again.cpu.costs.decrypt.value().cycles, (std::array<double, 4>{12, 3, 4, 1}));
}

TEST(MulticoreCli, RefusesWhatMakesNoSense) {
  const std::vector<std::pair<std::string, std::string>> changes{
      {"architecture.threads=5", "1 to 4"},
      {"architecture.groups=[{units: [sub_bytes]}]", "each transformation once"},
      {"architecture.clock=auto", "Give a frequency"},
      {"architecture.chunk=0", "architecture.chunk"},
      {"architecture.smt_speedup=0.5", "at least 1"},
      {"architecture.costs.spawn=-1", "architecture.costs.spawn"},
      {"architecture.costs.spwan=1", "spawn"},
      {"architecture.costs.spawn=1e15 ns", "1e15"},
      {"architecture.costs.sub_bytes=1e15", "2^62"},
      {"architecture.cpu=softwear", "software"},
      {"architecture.cpu=" + scratch_file("new.yaml", "version: 2\nturbo: 1\n"), "version"},
      {"architecture.cpu=" + scratch_file("bare.yaml", "clock: 1 GHz\n"), "costs.sub_bytes"},
      {"architecture.cpu=" + scratch_file("typo.yaml", "clock: 1 GHz\ncoers: 2\n"), "typo.yaml:2"}};
  for (const auto& [change, words] : changes) {
    expect_refusal({"--config", "thread-ring", "--set", change}, words);
  }
}

}  // namespace
}  // namespace aessim::test
