#include <gtest/gtest.h>

#include <bitset>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace aessim::test {
namespace {

/// The example of FIPS-197 appendix B: the state at the start of each round, and the output.
const std::vector<std::string> kAfterEachKey{
    "193de3bea0f4e22b9ac68d2ae9f84808", "a49c7ff2689f352b6b5bea43026a5049",
    "aa8f5f0361dde3ef82d24ad26832469a", "486c4eee671d9d0d4de3b138d65f58e7",
    "e0927fe8c86363c0d9b1355085b8be01", "f1006f55c1924cef7cc88b325db5d50c",
    "260e2e173d41b77de86472a9fdd28b25", "5a4142b11949dc1fa3e019657a8c040c",
    "ea835cf00445332d655d98ad8596b0c5", "eb40f21e592e38848ba113e71bc342d2",
    "3925841d02dc09fbdc118597196a0b32"};

void run_example(const std::string& config, const std::string& option) {
  scratch_file("block", "\x32\x43\xf6\xa8\x88\x5a\x30\x8d\x31\x31\x98\xa2\xe0\x37\x07\x34");
  const Outcome outcome = aessim({"--config", config, "--input", "block", "--set",
                                  "cipher.key=2b7e151628aed2a6abf7158809cf4f3c", option, "seen"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
}

TEST(Trace, FollowsTheExampleOfFips197OnEveryTopology) {
  std::string expected;
  for (std::size_t round = 0; round < kAfterEachKey.size(); ++round) {
    expected += std::to_string(round) + " " + kAfterEachKey[round] + "\n";
  }
  for (const char* config :
       {"iterative", "pipeline", "parallel", "cores/8-bit", "multicore", "thread-ring"}) {
    run_example(config, "--trace");
    EXPECT_EQ(shell(R"(awk -F, '$6 == "add_round_key" { print $5, $7 }' seen)").out, expected)
        << config;
    EXPECT_EQ(shell("tail -n +2 seen | wc -l").out, "41\n") << config;
  }
}

TEST(Trace, ShowsEveryBlockEnteringOnce) {
  for (const char* config : {"iterative", "multicore", "thread-ring"}) {
    result_of(config, {"workload.size=144"}, {"--trace", "seen"});
    EXPECT_EQ(shell(R"(awk -F, '$6 == "input" { print $2 }' seen | sort | tr -d '\n')").out,
              "012345678")
        << config;
  }
}

TEST(Trace, ShowsTheSameBlocksOfAChainedMacOnEveryTopology) {
  const std::vector<std::pair<std::string, std::string>> designs{
      {"pipeline", "architecture.lanes=2"},
      {"iterative", "architecture.lanes=1"},
      {"multicore", "architecture.pool=false"},
      {"multicore", "architecture.pool=true"},
      {"thread-ring", "architecture.pool=false"}};
  // Three messages of three blocks. CCM: B0, two of AAD, S0, and two for each block of data.
  for (const auto& [mode, aad, blocks] :
       {std::tuple{"ccm", std::string(40, 'a'), 3 * (4 + 2 * 3)}, {"cmac", "null", 1 + 3 * 3}}) {
    std::string first;
    for (const auto& [config, set] : designs) {
      SCOPED_TRACE(testing::Message() << mode << " " << config << " " << set);
      const nlohmann::json result =
          result_of(config,
                    {set, std::string("cipher.mode=") + mode, "cipher.aad=" + aad,
                     "workload.size=40", "workload.messages=3"},
                    {"--trace", "seen"});
      EXPECT_EQ(shell(R"(awk -F, '$6 == "input" { print $2 }' seen | sort -n)").out,
                shell("seq 0 " + std::to_string(blocks - 1)).out);
      EXPECT_EQ(shell("tail -n +2 seen | cut -d, -f1 | sort -nc").status, 0);
      EXPECT_LE(std::stoull(shell("tail -1 seen").out), result["cycles"].get<std::uint64_t>());
      const std::string states =
          shell(R"(awk -F, '$6 == "add_round_key" { print $3, $5, $7 }' seen | sort)").out;
      if (first.empty()) first = states;
      EXPECT_TRUE(states == first);
    }
  }
}

TEST(Trace, ShowsEachUnitOfARoundInItsCycle) {
  run_example("pipeline", "--trace");
  EXPECT_EQ(shell("head -7 seen").out,
            "cycle,block,message,stage,round,unit,value,round_key\n"
            "0,0,0,input,0,input,3243f6a8885a308d313198a2e0370734,\n"
            "1,0,0,whitening,0,add_round_key,193de3bea0f4e22b9ac68d2ae9f84808,"
            "2b7e151628aed2a6abf7158809cf4f3c\n"
            "2,0,0,round1,1,sub_bytes,d42711aee0bf98f1b8b45de51e415230,\n"
            "2,0,0,round1,1,shift_rows,d4bf5d30e0b452aeb84111f11e2798e5,\n"
            "2,0,0,round1,1,mix_columns,046681e5e0cb199a48f8d37a2806264c,\n"
            "2,0,0,round1,1,add_round_key,a49c7ff2689f352b6b5bea43026a5049,"
            "a0fafe1788542cb123a339392a6c7605\n");
}

/// Each signal's changes, as "scope.name" to a map from the time to the value.
std::map<std::string, std::map<long, std::string>> read_waveform(const std::string& text) {
  std::map<std::string, std::string> names;
  std::map<std::string, std::map<long, std::string>> changes;
  std::istringstream words(text);
  std::string scope;
  std::string id;
  long time = -1;
  for (std::string word; words >> word;) {
    if (word == "$scope") {
      words >> word >> scope;
    } else if (word == "$var") {
      words >> word >> word >> id >> word;
      names[id] = scope + '.';
      names[id] += word;
    } else if (word[0] == '#') {
      EXPECT_GT(std::stol(word.substr(1)), time);
      time = std::stol(word.substr(1));
    } else if (time >= 0 && word[0] == 'b') {
      words >> id;
      changes[names.at(id)][time] = word.substr(1);
    } else if (time >= 0) {
      changes[names.at(word.substr(1))][time] = word.substr(0, 1);
    }
  }
  return changes;
}

TEST(Waveform, ShowsValidStateAndKeyAtTheDesignsClock) {
  run_example("pipeline", "--vcd");
  auto signals = read_waveform(contents(scratch_path("seen")));
  EXPECT_EQ(signals["round10.valid"],
            (std::map<long, std::string>{{0, "0"}, {110000, "1"}, {120000, "0"}}));
  EXPECT_EQ(signals["round10.state"][110000].substr(0, 32),
            std::bitset<32>(0x3925841d).to_string());
  EXPECT_EQ(signals["round10.round_key"][110000].substr(96),
            std::bitset<32>(0xb6630ca6).to_string());
  EXPECT_EQ(signals["aessim.clk"].size(), 26U);
}

}  // namespace
}  // namespace aessim::test
