#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/cli/sweep/results.h"

namespace aessim::test {
namespace {

const Words kLoopSpace{"--config=iterative",
                       "--set=architecture.clock=auto",
                       "--set=cipher.mode=ctr",
                       "--vary=architecture.lanes=1..4",
                       "--vary=architecture.interleave=1,2",
                       "--vary=architecture.width=8,32,128",
                       "--vary=architecture.sbox=lut,composite"};
const Words kBuiltInSample{"explore", "--config=multicore", "--set=workload.size=4KiB",
                           "--sample=150", "--format=csv"};

std::vector<double> numbers_in(const std::string& csv, const std::string& heading) {
  std::vector<double> numbers;
  for (const std::string& cell : column_in(csv, heading)) numbers.push_back(std::stod(cell));
  return numbers;
}

TEST(Explore, FindsTheFrontThatASweepOfTheSameSpaceHolds) {
  const std::string swept = aessim(Words{"sweep", "--out=-"} + kLoopSpace).out;
  const std::vector<double> luts = numbers_in(swept, "luts");
  const std::vector<double> rates = numbers_in(swept, "throughput_gbps");
  std::vector<std::pair<double, double>> by_area;
  for (std::size_t i = 0; i < luts.size(); ++i) {
    if (rates[i] >= 0.5) by_area.emplace_back(luts[i], -rates[i]);
  }
  std::sort(by_area.begin(), by_area.end());
  std::vector<double> front_luts;
  std::vector<double> front_rates;
  for (const auto& [area, slowness] : by_area) {
    if (!front_rates.empty() && -slowness <= front_rates.back()) continue;
    front_luts.push_back(area);
    front_rates.push_back(-slowness);
  }
  ASSERT_GT(front_luts.size(), 2U);

  const Outcome found = aessim(Words{"explore", "--require=throughput_gbps >= 500 Mb/s",
                                     "--minimize=luts", "--format=csv", "--out=best.yaml"} +
                               kLoopSpace);
  ASSERT_EQ(found.status, 0) << found.err;
  EXPECT_EQ(numbers_in(found.out, "luts"), front_luts);
  EXPECT_EQ(numbers_in(found.out, "throughput_gbps"), front_rates);

  const std::string again = aessim({"--config=best.yaml", "--format=csv"}).out;
  EXPECT_EQ(numbers_in(again, "luts").at(0), front_luts[0]);
  EXPECT_EQ(numbers_in(again, "throughput_gbps").at(0), front_rates[0]);
}

TEST(Explore, ShowsTheNearestMissesAndWritesNoWinner) {
  const Outcome found = aessim({"explore", "--config=pipeline", "--set=workload.size=160",
                                "--vary=architecture.lanes=1,10,2", "--require=cycles<12",
                                "--minimize=luts", "--format=csv", "--out=best.yaml"});
  EXPECT_EQ(found.status, 1);
  EXPECT_EQ(column_in(found.out, "cycles"), (Words{"12", "16", "21"}));
  EXPECT_EQ(column_in(found.out, "misses").at(0), "cycles<12");
  EXPECT_FALSE(is_saved("best.yaml"));
}

TEST(Explore, KeepsTheCipherWorkloadAndTargetInItsBuiltInSpace) {
  const Words search =
      kBuiltInSample + Words{"--set=cipher.mode=ctr", "--set=cipher.key_bits=256",
                             "--set=target.device=xc7a35t", "--maximize=throughput_gbps"};
  const Outcome found = aessim(search + Words{"--jobs=3", "--out=best.yaml"});
  ASSERT_EQ(found.status, 0) << found.err;
  EXPECT_EQ(found.err, "");
  const std::size_t designs = column_in(found.out, "design").size();
  ASSERT_GT(designs, 2U);
  EXPECT_EQ(column_in(found.out, "mode"), Words(designs, "ctr"));
  EXPECT_EQ(column_in(found.out, "key_bits"), Words(designs, "256"));
  EXPECT_EQ(column_in(found.out, "bytes"), Words(designs, "4096"));
  EXPECT_EQ(column_in(found.out, "fits"), Words(designs, "true"));
  EXPECT_EQ(column_in(found.out, "standard_aes"), Words(designs, "true"));
  EXPECT_EQ(column_in(found.out, "clock_mhz"), column_in(found.out, "fmax_mhz"));
  EXPECT_EQ(aessim(search + Words{"--jobs=1"}).out, found.out);
  EXPECT_TRUE(ends(0, {"rtl", "--config=best.yaml", "--out=verilog"}));
}

TEST(Explore, HoldsStillWhatSetNames) {
  const Outcome found = aessim(kBuiltInSample + Words{"--set=architecture.topology=pipelined",
                                                      "--set=architecture.lanes=1",
                                                      "--minimize=luts", "--out=best.yaml"});
  EXPECT_EQ(found.err, "");
  const Words topologies = column_in(found.out, "topology");
  EXPECT_EQ(topologies, Words(topologies.size(), "pipelined"));
  EXPECT_TRUE(mentions(saved("best.yaml"), " lanes: 1\n"));
}

TEST(Explore, HoldsAKeyHoweverSetSpellsItAndDescribesTheOutcome) {
  const auto designs = [](const Words& sets) {
    return aessim(Words{"explore", "--config=pipeline", "--sample=40", "--minimize=luts",
                        "--set=architecture.topology=iterative", "--format=csv"} +
                  sets)
        .out;
  };
  const std::string plain = designs({"--set=architecture.lanes=2"});
  ASSERT_GT(column_in(plain, "design").size(), 1U);
  EXPECT_EQ(designs({"--set=architecture={lanes: 2}"}), plain);
  EXPECT_EQ(designs({"--set=architecture.iterative.lanes=2"}), plain);

  int rounds = 0;
  for (const std::string& design :
       column_in(designs({"--set=architecture.round.0.extra_latency=4"}), "design")) {
    if (design.find("round SB") == std::string::npos) continue;
    ++rounds;
    EXPECT_TRUE(mentions(design, "+4"));
  }
  EXPECT_GT(rounds, 0);
  EXPECT_TRUE(
      ends(2, kBuiltInSample + Words{"--set=architecture.topology=multicore", "--minimize=cycles"},
           "only hardware"));
}

TEST(Explore, GivesTheSameFrontInAnyOrderOfConfigs) {
  for (const std::string aim : {"--minimize=cycles", "--minimize=luts"}) {
    const Words search{"explore", "--set=workload.size=1KiB", aim, "--config"};
    const std::string found = aessim(search + Words{"multicore", "pipeline", "iterative"}).out;
    EXPECT_EQ(found, aessim(search + Words{"iterative", "pipeline", "multicore"}).out);
    EXPECT_TRUE(mentions(found, aim == "--minimize=luts" ? "Left out for having no luts: 1"
                                                         : "cycles against lowest luts"));
  }
  const Outcome threads = aessim({"explore", "--config=multicore", "--minimize=cycles",
                                  "--vary=architecture.threads=1,2,4", "--format=csv"});
  EXPECT_EQ(column_in(threads.out, "threads"), (Words{"4", "2", "1"}));
}

TEST(Explore, LeavesOutKeySchedulesThatAreNotAesUnlessAsked) {
  scratch_file("aes.yaml", "extends: pipeline\nkey_schedule: {timing: precomputed}\n");
  scratch_file("forked.yaml", "extends: aes.yaml\nkey_schedule: {variant: fork_join}\n");
  const Words search{"explore", "--config=aes.yaml", "--minimize=cycles"};
  const std::string strict = aessim(search + Words{"--config=forked.yaml"}).out;
  EXPECT_TRUE(mentions(strict, "(85): aes"));
  EXPECT_TRUE(mentions(strict, "Left out as not AES: 1"));
  EXPECT_TRUE(mentions(aessim(search + Words{"--config=forked.yaml", "--allow-non-aes"}).out,
                       "(80): forked"));
  EXPECT_TRUE(ends(0, search + Words{"--vary=key_schedule.variant=standard,fork_join"}, "not AES"));
  EXPECT_TRUE(ends(0, search + Words{"--vary=key_schedule={variant: fork_join}"}, "not AES"));
}

TEST(Explore, RefusesAGoalThatCannotBeJudged) {
  const Words search{"explore", "--config=pipeline", "--vary=architecture.lanes=1,2"};
  const std::vector<std::pair<Words, std::string>> cases{
      {{}, "--minimize"},
      {{"--minimize=lutz"}, "Did you mean 'luts'?"},
      {{"--minimize=topology"}, "not a number"},
      {{"--minimize=gate_equivalents"}, "no design here has a value"},
      {{"--minimize=luts", "--maximize=luts"}, "twice"},
      {{"--minimize=luts", "--require=fits"}, "target.device"},
      {{"--minimize=luts", "--require=standard_aes>=1"}, "--require"},
      {{"--minimize=luts", "--require=cycles"}, "in quotes"},
      {{"--minimize=luts", "--require=cycles=>3"}, "expected a field"},
      {{"--minimize=luts", "--require=cycles<few"}, "needs a number"},
      {{"--minimize=luts", "--require=throughput_gbps>1MHz"}, "--require"},
      {{"--minimize=luts", "--set=architecture.interleave=2"}, "no design in the space is valid"},
      {{"--minimize=luts", "--vary=workload.seed=1..1e12"}, "--sample"},
      {{"--minimize=luts", "--out=no/best.yaml"}, "cannot write"}};
  for (const auto& [arguments, message] : cases) EXPECT_TRUE(ends(2, search + arguments, message));
}

TEST(Explore, WarnsOfAWinnerThatCannotReachItsClock) {
  const Words search{"explore", "--config=parallel", "--vary=architecture.lanes=1,2",
                     "--minimize=luts"};
  EXPECT_TRUE(
      ends(0, search + Words{"--set=architecture.clock=2GHz"}, "clocked at 2000 MHz, above"));
  EXPECT_EQ(aessim(search + Words{"--set=architecture.clock=auto"}).err, "");
}

const Words kPipelines{"explore", "--config=pipeline", "--set=architecture.topology=pipelined",
                       "--set=architecture.sbox=lut", "--set=workload.size=256KiB"};

TEST(Explore, GoesAsWideAsTheNeedAndNoWider) {
  const Outcome found =
      aessim(kPipelines + Words{"--set=architecture.clock=100MHz", "--require=throughput_gbps>=400",
                                "--minimize=luts", "--out=best.yaml"});
  ASSERT_EQ(found.status, 0) << found.err;
  EXPECT_FALSE(mentions(found.out, "edge"));
  const auto result_with = [](const Words& sets) {
    return nlohmann::json::parse(aessim(Words{"--config=best.yaml", "--format=json"} + sets).out);
  };
  const nlohmann::json best = result_with({});
  const int lanes = best["config"]["architecture"]["lanes"];
  EXPECT_GE(lanes, 32);  // One lane gives at most 12.8 Gb/s.
  EXPECT_GE(best["throughput_gbps"], 400);
  EXPECT_LT(
      result_with({"--set=architecture.lanes=" + std::to_string(lanes - 1)})["throughput_gbps"],
      400);
}

TEST(Explore, SaysWhenTheBestDesignLiesOnTheEdge) {
  EXPECT_TRUE(mentions(aessim(kPipelines + Words{"--maximize=throughput_gbps"}).out,
                       "best design lies on the edge of the space, at lanes 256"));
  const auto edges = [](const std::string& values, const std::string& aim) {
    return nlohmann::json::parse(aessim({"explore", "--config=iterative", "--format=json", aim,
                                         "--vary=architecture." + values})
                                     .out)["edges"]
        .get<Words>();
  };
  EXPECT_EQ(edges("lanes=1,4,2", "--minimize=cycles"), Words{"lanes 4"});
  EXPECT_EQ(edges("lanes=2..4", "--minimize=luts"), Words{"lanes 2"});
  // These are the ends of what the keys can be.
  EXPECT_EQ(edges("lanes=1..4", "--minimize=luts"), Words{});
  EXPECT_EQ(edges("width=32,128", "--minimize=cycles"), Words{});
}

TEST(Explore, SaysWhichSpaceItSearchesAndWhenItSetsTheClockAside) {
  scratch_file("mine.yaml", "extends: examples/macsec\nworkload: {messages: 10}\n");
  const Words search{"explore", "--config=mine.yaml", "--minimize=luts"};
  const std::string inherited = aessim(search + Words{"--set=workload.size=64"}).out;
  EXPECT_TRUE(mentions(inherited, "the config's sweep section: 3 points over architecture.clock"));
  EXPECT_FALSE(mentions(inherited, "set aside"));

  const Words built_in = search + Words{"--built-in", "--sample=20"};
  EXPECT_TRUE(mentions(aessim(built_in).out, "Searched a sample of the built-in space"));
  EXPECT_TRUE(mentions(aessim(built_in).out, "clock of 1.2 GHz is set aside"));
  EXPECT_FALSE(mentions(aessim(built_in + Words{"--set=architecture.clock=1GHz"}).out, "aside"));
  EXPECT_TRUE(ends(2, built_in + Words{"--vary=architecture.lanes=1,2"}, "no --vary"));
}

TEST(Explore, TimesOnlyWhatMayQualifyUnlessNothingDoes) {
  const auto found = [](const std::string& requirement) {
    return nlohmann::json::parse(
        aessim({"explore", "--config=pipeline", "--vary=architecture.lanes=1..4", requirement,
                "--minimize=cycles", "--format=json"})
            .out);
  };
  const std::string one = aessim({"--config=pipeline", "--format=csv"}).out;
  const nlohmann::json some = found("--require=luts<=" + column_in(one, "luts").at(0));
  EXPECT_EQ(some["simulated"], 4);
  EXPECT_EQ(some["untimed"], 3);
  const nlohmann::json none = found("--require=luts<=1");
  EXPECT_EQ(none["untimed"], 0);
  EXPECT_EQ(none["nearest_misses"].at(0)["cycles"], 75);
}

TEST(Explore, WritesOnlyTheKeyAndIvThatItWasGivenAndStillShowsTheTag) {
  const Words search{"explore",         "--config=pipeline", "--set=cipher.mode=gcm", "--sample=20",
                     "--minimize=luts", "--format=csv",      "--out=best.yaml"};
  const std::string tag = column_in(aessim(search).out, "tag").at(0);
  EXPECT_EQ(tag.size(), 32U);
  EXPECT_EQ(column_in(aessim({"--config=best.yaml", "--format=csv"}).out, "tag"), Words{tag});
  EXPECT_FALSE(mentions(saved("best.yaml"), " key: "));
  EXPECT_FALSE(mentions(saved("best.yaml"), " iv: "));

  ASSERT_TRUE(ends(0, search + Words{"--set=cipher={iv: 00112233445566778899aabb}"}));
  EXPECT_FALSE(mentions(saved("best.yaml"), " key: "));
  EXPECT_TRUE(mentions(saved("best.yaml"), "00112233445566778899aabb"));
}

TEST(Explore, DrawsTheFront) {
  if (!has_tool("gnuplot")) GTEST_SKIP() << "needs gnuplot";
  ASSERT_TRUE(ends(0, Words{"explore", "--minimize=luts", "--chart=front.svg"} + kLoopSpace));
  EXPECT_TRUE(mentions(saved("front.svg"), "Pareto front"));
  EXPECT_TRUE(mentions(saved("front.svg"), "Throughput (Gb/s)"));
}

}  // namespace
}  // namespace aessim::test
