#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <random>

#include "tests/cli/sweep/results.h"

namespace aessim::test {
namespace {

using nlohmann::json;
using ::testing::ElementsAre;

json comparison(const Words& arguments) {
  const Outcome outcome = aessim(Words{"compare", "--format=json"} + arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return json::parse(outcome.out);
}

json figure_in(const json& found, const std::string& field) {
  for (const json& figure : found["figures"]) {
    if (figure["field"] == field) return figure;
  }
  return nullptr;
}

/// One block a cycle at 100 MHz, after 11 cycles and a host's set-up, beside a block in 26 cycles.
Words offload(int setup_cycles) {
  scratch_file("offload.yaml", "extends: pipeline\nworkload: {host: {setup: " +
                                   std::to_string(setup_cycles) + "}}\n");
  return {"--config=iterative", "--config=offload.yaml"};
}

TEST(Compare, GivesEachDesignsOwnResultAndItsRatiosToTheFirst) {
  const json found =
      comparison({"--config", "iterative", "pipeline", "multicore", "--set=workload.size=1KiB"});
  for (const json& design : found["designs"]) {
    json alone = result_of(design["design"], {"workload.size=1KiB"});
    alone.erase("config");
    for (const auto& field : alone.items())
      EXPECT_EQ(design[field.key()], field.value()) << field.key();
  }
  const json cycles = figure_in(found, "cycles");
  EXPECT_EQ(cycles["ratios"][0], nullptr);
  EXPECT_DOUBLE_EQ(cycles["ratios"][1], 75.0 / (64 * 26));
  EXPECT_EQ(cycles["best"], json::array({"pipeline"}));
  EXPECT_EQ(figure_in(found, "luts")["best"], json::array({"iterative"}));
  EXPECT_EQ(found["cautions"], json::array());
  double luts = 0;
  for (const json& part : found["parts"]["luts"])
    luts += part[1].is_null() ? 0 : part[1].get<double>();
  EXPECT_EQ(luts, found["designs"][1]["luts"]);
}

TEST(Compare, ShowsWhatDiffersAndNothingElse) {
  scratch_file("wide.yaml",
               "extends: pipeline\narchitecture: {lanes: 2}\nworkload: {rate: 1 Gb/s}\n");
  const json found = comparison({"--config=pipeline", "--config=wide.yaml"});
  EXPECT_EQ(
      found["differences"],
      json::parse(R"({"architecture.lanes": ["1", "2"], "workload.rate": [null, "1 Gb/s"]})"));
  EXPECT_EQ(found["cautions"][0],
            "The designs do different work, as they differ in workload.rate.");
  const std::string text = aessim({"compare", "--config=pipeline", "--config=pipeline"}).out;
  EXPECT_TRUE(mentions(text, "pipeline #2: all stages alike"));
  EXPECT_TRUE(mentions(text, "The configs do not differ."));
}

TEST(Compare, GivesAreasOfDifferentTechnologiesNoRatio) {
  const json found = comparison({"--config=iterative", "--vary=target.technology=xc7,ice40"});
  EXPECT_EQ(found["designs"][1]["design"], "technology ice40");
  EXPECT_EQ(figure_in(found, "luts")["ratios"], json::parse("[null, null]"));
  EXPECT_EQ(figure_in(found, "luts")["best"], json::array());
  EXPECT_TRUE(mentions(found["cautions"].dump(), "Areas on ice40 and xc7 are in different units"));
}

TEST(Compare, JudgesByAreaOnlyWithinOneTechnology) {
  scratch_file("ice.yaml", "extends: pipeline\ntarget: {technology: ice40}\n");
  const Words mixed{"--config", "pipeline", "iterative", "ice.yaml", "--by=luts"};
  EXPECT_TRUE(ends(2, Words{"compare", "--vary=architecture.lanes=1,2"} + mixed,
                   "areas on ice40 and xc7 are in different units"));
  EXPECT_EQ(
      comparison(mixed + Words{"--vary=target.technology=xc7,ecp5"})["vary"]["points"][1]["ahead"],
      json::array({"iterative"}));
}

TEST(Compare, CautionsAboutEveryValueOfATrend) {
  const Words two{"--config", "pipeline", "iterative"};
  const Words clocks = two + Words{"--vary=architecture.clock=900MHz,auto"};
  EXPECT_EQ(comparison(clocks)["cautions"],
            json::array({"pipeline misses its clock where architecture.clock is 900MHz.",
                         "iterative misses its clock where architecture.clock is 900MHz."}));
  EXPECT_TRUE(mentions(aessim(Words{"compare"} + clocks).out, "* (misses its clock)"));
  EXPECT_EQ(comparison(two + Words{"--vary=target.device=ice40up5k,xc7a100t",
                                   "--set=architecture.clock=auto"})["cautions"][0],
            "pipeline does not fit its device where target.device is ice40up5k.");
  EXPECT_TRUE(
      ends(0, Words{"compare", "--set=cipher.mode=xts", "--vary=cipher.key_bits=192,256"} + two,
           "iterative at 192: "));
}

TEST(Compare, ShowsWhatMaskingTakesAndWhoseErrorsItQuotes) {
  const Words orders{"--config=iterative", "--set=architecture.sbox=composite",
                     "--set=target.technology=ecp5", "--set=architecture.round.0.extra_latency=3",
                     "--vary=architecture.masking.order=0,1"};
  const json found = comparison(orders);
  EXPECT_EQ(figure_in(found, "random_bits_per_block")["values"][0], 0);
  EXPECT_GT(figure_in(found, "random_bits_per_cycle")["values"][1], 0);
  EXPECT_TRUE(
      mentions(found["cautions"].dump(), "masking orders differ: 0 for order 0; 1 for order 1"));
  ASSERT_FALSE(found["designs"][1]["measured_errors"].empty());
  for (const json& error : found["designs"][0]["measured_errors"])
    EXPECT_EQ(error["caveat"], nullptr);
  for (const json& error : found["designs"][1]["measured_errors"]) {
    EXPECT_EQ(error["caveat"].is_null(), error["judged"] == "ecp5 masked") << error;
  }
  EXPECT_TRUE(mentions(aessim(Words{"compare"} + orders).out, "may be larger for a masked one"));
}

TEST(Compare, SplitsEnergyByPart) {
  const json found = comparison({"--config=iterative", "--set=target.technology=osu018",
                                 "--vary=architecture.clock_gating=false,true"});
  for (const std::size_t design : {0, 1}) {
    double sum = 0;
    for (const json& part : found["parts"]["energy_pj_per_bit"]) sum += part[design].get<double>();
    EXPECT_NEAR(sum / found["designs"][design]["energy_pj_per_bit"].get<double>(), 1, 1e-9);
  }
  EXPECT_TRUE(mentions(found["conclusions"].dump(), "clock_gating true has the lowest energy"));
}

TEST(Compare, QuotesTheErrorsOfTheMostSimilarDesignsAndNoneForAUsersTable) {
  const auto clock_judged_on = [](const std::string& change) {
    const json found = comparison({"--config", "aes_core", "aes_core", "--set=" + change});
    for (const json& error : found["designs"][0]["measured_errors"]) {
      if (error["field"] == "fmax_mhz") return error["judged"].get<std::string>();
    }
    return std::string("none");
  };
  scratch_file("own.yaml", contents(source_folder() / "configs/technology/xc7.yaml"));
  EXPECT_EQ(clock_judged_on("target.technology=ecp5"), "ecp5");
  EXPECT_EQ(clock_judged_on("architecture.stream.width=32"), "xc7 engines");
  EXPECT_EQ(clock_judged_on("target.device=ice40up5k"), "ice40-ultraplus");
  EXPECT_EQ(clock_judged_on("target.technology=own.yaml"), "none");
}

TEST(Compare, TheErrorsThatItQuotesAreThoseOfTheShippedTables) {
  const Outcome judged =
      shell("bash '" + source_folder().string() + "/tools/accuracy.sh' \"$AESSIM\"");
  ASSERT_EQ(judged.status, 0) << judged.err;
  EXPECT_EQ(contents(source_folder() / "configs/technology/accuracy.csv"), judged.out)
      << "Run: tools/accuracy.sh build/aessim >configs/technology/accuracy.csv";
}

TEST(Compare, FindsTheVeryByteFromWhichOffloadWins) {
  std::mt19937 random(18);
  for (int trial = 0; trial < 8; ++trial) {
    // The first is a tie at 10 blocks, which is not yet a win.
    const int setup = trial == 0 ? 239 : std::uniform_int_distribution(30, 50'000)(random);
    const int blocks = (setup + 11) / 25 + 1;  // The least n with setup + 11 + n < 26 n.
    const json found = comparison(offload(setup) + Words{"--vary=workload.size=64KiB,16,1KiB"});
    ASSERT_EQ(found["crossings"].size(), 1U) << setup;
    const json& crossing = found["crossings"][0];
    EXPECT_EQ(crossing["amount"], 16 * (blocks - 1) + 1) << setup;
    EXPECT_EQ(crossing["ahead"], "offload");
    EXPECT_EQ(crossing["exact"], true);
    EXPECT_EQ(found["vary"]["shown_at"], "64KiB");
  }
}

TEST(Compare, FindsACrossingInAKeyThatTakesFractions) {
  // The host's time is all the loop's gain by a faster clock: 1,664 / f = 75 / f + 2 us.
  scratch_file("offload.yaml", "extends: pipeline\nworkload: {host: {setup: 2 us}}\n");
  const json found = comparison(
      {"--config=iterative", "--config=offload.yaml", "--vary=architecture.clock=100MHz,2GHz"});
  EXPECT_EQ(found["crossings"][0]["ahead"], "iterative");
  EXPECT_NEAR(found["crossings"][0]["amount"], (1664 - 75) / 2e-6, 1e6);
}

TEST(Compare, SaysSoWhereItCannotPinACrossingDown) {
  const json found = comparison(
      offload(1000) + Words{"--set=cipher.padding=none", "--vary=workload.size=16,100,4KiB"});
  const json& crossing = found["crossings"][0];
  EXPECT_EQ(crossing["exact"], false);
  EXPECT_TRUE(mentions(found["conclusions"][0], "as workload.size goes from 16 to 4KiB."));
  EXPECT_TRUE(found["vary"]["points"][1]["errors"][0].is_string());
}

TEST(Compare, JudgesByTheFieldAskedForAndSaysWhoLeadsWithoutACrossing) {
  EXPECT_EQ(
      comparison(offload(1000) +
                 Words{"--vary=architecture.lanes=1,2", "--by=luts"})["conclusions"],
      json::array(
          {"iterative is ahead in luts at every value of architecture.lanes that was tried."}));
  EXPECT_EQ(comparison(offload(1000) + Words{"--vary=cipher.mode=ecb,cbc,ctr"})["conclusions"],
            json::array({"iterative is ahead in throughput_gbps where cipher.mode is cbc.",
                         "offload is ahead in throughput_gbps where cipher.mode is ecb or ctr."}));
  EXPECT_EQ(comparison(offload(0) + Words{"--vary=workload.size=64,65",
                                          "--set=workload.rate=1Gb/s"})["vary"]["field"],
            "max_rate_gbps");
}

TEST(Compare, WritesARowForEachDesignAtEachValueAndCrossing) {
  const Words csv{"compare", "--format=csv"};
  EXPECT_THAT(column_in(aessim(csv + offload(757)).out, "cycles_ratio"), ElementsAre("", "0.5"));
  const std::string rows = aessim(csv + offload(239) + Words{"--vary=workload.size=16,1KiB"}).out;
  EXPECT_THAT(column_in(rows, "workload.size"),
              ElementsAre("16", "16", "161 B", "161 B", "1KiB", "1KiB"));
  EXPECT_THAT(column_in(rows, "cycles"), ElementsAre("26", "251", "286", "261", "1664", "314"));
  EXPECT_THAT(column_in(rows, "overtakes"), ElementsAre("", "", "", "iterative", "", ""));
}

TEST(Compare, RefusesWhatItCannotDo) {
  const Words two{"compare", "--config=iterative", "--config=pipeline"};
  EXPECT_TRUE(ends(2, {"compare", "--config=pipeline"}, "Give --config twice"));
  EXPECT_TRUE(ends(2, two + Words{"--by=luts"}, "needs two configs and --vary"));
  EXPECT_TRUE(
      ends(2, two + Words{"--vary=workload.size=16,32", "--by=lut"}, "Did you mean 'luts'"));
  EXPECT_TRUE(
      ends(2, two + Words{"--vary=workload.size=16,32", "--by=mode"}, "have a number for mode"));
  EXPECT_TRUE(ends(2, two + Words{"--vary=workload.seed=1..1000000000"}, "the limit here is 1000"));
  EXPECT_TRUE(ends(2, two + Words{"--vary=architecture.interleave=1,2"},
                   "suits every design. pipeline at 2"));
  EXPECT_TRUE(ends(2, two + Words{"--set=architecture.interleave=2"}, "error: pipeline: "));
  EXPECT_TRUE(
      ends(2, {"compare", "--config=pipeline", "--vary=workload.seed=1..17"}, "16 is the most"));
}

}  // namespace
}  // namespace aessim::test
