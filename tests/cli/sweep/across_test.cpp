// Searches for a line rate, under several conditions, and what they say when nothing qualifies.

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "tests/cli/sweep/results.h"

namespace aessim::test {
namespace {

nlohmann::json search_for(const Words& arguments) {
  const Outcome outcome = aessim(Words{"explore", "--format=json"} + arguments);
  EXPECT_LE(outcome.status, 1) << outcome.err;
  return nlohmann::json::parse(outcome.out);
}

const Words kLine{"--config=pipeline", "--set=cipher.mode=ctr", "--set=workload.rate=40Gb/s",
                  "--set=workload.overhead=20"};

TEST(Across, FindsWhatASweepOfEveryValueFinds) {
  const Words lanes{"--vary=architecture.lanes=1..6"};
  const std::string swept =
      aessim(Words{"sweep", "--out=-"} + kLine + lanes +
             Words{"--vary=workload.size=64,65,1518", "--vary=cipher.key_bits=128,256"})
          .out;
  std::map<int, double> worst_rate;
  std::map<int, double> worst_luts;
  const Words rates = column_in(swept, "max_rate_gbps");
  for (std::size_t row = 0; row < rates.size(); ++row) {
    const int count = std::stoi(column_in(swept, "architecture.lanes")[row]);
    double& rate = worst_rate.try_emplace(count, 1e9).first->second;
    rate = std::min(rate, std::stod(rates[row]));
    worst_luts[count] = std::max(worst_luts[count], std::stod(column_in(swept, "luts")[row]));
  }
  const nlohmann::json found =
      search_for(kLine + lanes +
                 Words{"--across=workload.size=64,65,1518", "--across=cipher.key_bits=128,256",
                       "--require=keeps_up", "--minimize=luts", "--out=best.yaml"});
  // Three lanes carry 64-byte frames at 50 Gb/s, and 1518-byte ones at 39.
  ASSERT_EQ(found["front"].size(), 3U);
  for (int count = 4; count <= 6; ++count) {
    const nlohmann::json& design = found["front"][static_cast<std::size_t>(count - 4)];
    EXPECT_EQ(design["max_rate_gbps"], worst_rate[count]);
    EXPECT_EQ(design["luts"], worst_luts[count]);
    EXPECT_EQ(design["worst_at"],
              nlohmann::json({{"workload.size", "1518"}, {"cipher.key_bits", "256"}}));
  }
  EXPECT_EQ(result_of("best.yaml")["max_rate_gbps"], worst_rate[4]);
}

TEST(Across, WidensTheBuiltInSpaceUntilEveryValueKeepsUp) {
  const nlohmann::json found = search_for(
      kLine + Words{"--set=architecture.topology=parallel", "--set=architecture.sbox=lut",
                    "--set=architecture.clock=100MHz", "--set=workload.rate=200Gb/s",
                    "--across=workload.size=64,1518", "--require=keeps_up", "--minimize=luts"});
  // A lane carries 1,538 bytes of line in 95 cycles, which is 12.95 Gb/s.
  EXPECT_EQ(found["front"].at(0)["config"]["architecture"]["lanes"], 16);
}

TEST(Across, AMissAnywhereIsAMiss) {
  for (const std::string requirement :
       {"bytes>=64", "bytes<=64", "bytes==64", "bytes!=64", "mode==ctr"}) {
    const nlohmann::json found = search_for(
        {"--config=pipeline", "--vary=architecture.lanes=1", "--across=workload.size=32,64,128",
         "--across=cipher.mode=ctr,ecb", "--minimize=luts", "--require=" + requirement});
    EXPECT_EQ(found["nearest_misses"].at(0)["misses"], Words{requirement});
  }
}

TEST(Across, TakesItsKeyOutOfASweepSection) {
  const Outcome found =
      aessim({"explore", "--config=examples/macsec", "--across=workload.size=64..80:1",
              "--require=keeps_up", "--minimize=clock_mhz", "--format=csv"});
  EXPECT_EQ(column_in(found.out, "clock_mhz"), Words{"1200"});
  EXPECT_EQ(column_in(found.out, "worst_at"), Words{"workload.size=65 B"});
}

TEST(Across, RefusesWhatItCannotMean) {
  const Words search{"explore", "--config=pipeline", "--vary=architecture.lanes=1,2",
                     "--minimize=luts"};
  const std::vector<std::pair<Words, std::string>> cases{
      {{"--across=workload.size"}, "--across 'workload.size': expected KEY=V1,V2"},
      {{"--across=workload.size="}, "has no values"},
      {{"--across=workload.siz=1"}, "Did you mean"},
      {{"--across=workload.size=64,big"}, "--across"},
      {{"--across=architecture.lanes=3"}, "--vary architecture.lanes"},
      {{"--across=workload.size=1", "--across=workload.size=2"}, "in one list"},
      {{"--across=workload.seed=1..1e12"}, "limit of 10,000"},
      {{"--across=target.technology=xc7,osu018"}, "luts at every value of --across"},
      {{"--across=workload.size=0,64", "--set=workload.rate=1Gb/s", "--require=keeps_up"},
       "messages that are not empty"},
      {{"--require=keeps_up"}, "workload.rate"}};
  for (const auto& [arguments, message] : cases) EXPECT_TRUE(ends(2, search + arguments, message));
}

TEST(Across, WarnsOfTheWinnerAtEveryValueAndNotOnlyAtItsWorst) {
  const Words search{"explore", "--config=pipeline", "--set=cipher.mode=xts",
                     "--vary=architecture.lanes=1,2", "--minimize=luts"};
  EXPECT_TRUE(ends(0, search + Words{"--across=cipher.key_bits=128,192,256"}, "192-bit keys"));
  EXPECT_TRUE(
      ends(0, search + Words{"--across=architecture.clock=100MHz,2GHz"}, "clocked at 2000"));
}

TEST(NearestMisses, NeverReadAsTheirBound) {
  const Words search{"explore", "--config=pipeline", "--vary=architecture.lanes=1",
                     "--minimize=luts"};
  EXPECT_TRUE(mentions(
      aessim(search + Words{"--set=workload.size=8MiB", "--require=throughput_gbps>=12.8"}).out,
      " 12.7997 "));
  EXPECT_TRUE(mentions(aessim(search + Words{"--set=architecture.clock=78.124MHz",
                                             "--set=workload.rate=10Gb/s", "--require=keeps_up"})
                           .out,
                       " 9.9999 "));
}

TEST(NearestMisses, HoldNoneThatAnotherBeatsInEveryWay) {
  const nlohmann::json misses =
      search_for({"--config=pipeline", "--set=workload.size=64", "--vary=architecture.lanes=1..12",
                  "--require=latency_ns<=0.2us", "--require=throughput_gbps>=10",
                  "--minimize=luts"})["nearest_misses"];
  // Four blocks have no use for a fifth lane, and take as long on three as on two.
  Words designs;
  for (const nlohmann::json& miss : misses) designs.push_back(miss["design"]);
  EXPECT_EQ(designs, (Words{"lanes 4", "lanes 2", "lanes 1"}));
}

TEST(NearestMisses, HintAtTheWorkloadOnlyIfItIsTooShort) {
  const auto hint = [](const Words& sets) {
    return search_for(Words{"--config=pipeline", "--vary=architecture.lanes=1,16",
                            "--require=throughput_gbps>=150", "--minimize=luts"} +
                      sets)["hint"]
        .dump();
  };
  EXPECT_TRUE(mentions(hint({}), "64 times the workload.size"));
  EXPECT_TRUE(mentions(hint({"--set=cipher.mode=cbc"}), "64 times the workload.messages"));
  EXPECT_EQ(hint({"--set=workload.size=256KiB", "--set=architecture.clock=50MHz"}), "null");
}

TEST(Explore, ItsTimeLimitCoversTheTags) {
  // Threads are timed without their data at once, but a tag takes all 60 GiB through the cipher.
  const Outcome found = aessim({"explore", "--config=multicore", "--set=cipher.mode=gcm",
                                "--set=workload.size=60GiB", "--vary=architecture.threads=1,2",
                                "--minimize=cycles", "--timeout=0.5", "--format=csv"});
  EXPECT_EQ(found.status, 0);
  EXPECT_TRUE(mentions(found.err, "the tag is left out for 2 designs"));
  EXPECT_EQ(column_in(found.out, "tag"), (Words{"", ""}));
}

}  // namespace
}  // namespace aessim::test
