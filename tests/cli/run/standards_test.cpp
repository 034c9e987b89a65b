#include <gtest/gtest.h>

#include <set>

#include "tests/support/program.h"

namespace aessim::test {
namespace {

Outcome run_in_mode(const std::string& mode, const std::string& set) {
  return aessim({"--config", "multicore", "--set", "cipher.mode=" + mode, "--set",
                 "workload.size=32", "--set", set, "--format", "csv"});
}

bool tells(const Outcome& outcome, const std::string& words) {
  return outcome.err.find(words) != std::string::npos;
}

TEST(Standards, EveryTagLengthIsAllowedWarnedOfOrRefused) {
  struct Rule {
    std::string mode;
    std::string standard;
    std::set<int> free;
    std::set<int> conditional;
  };
  // SP 800-38D 5.2.1.2, SP 800-38C A.1 and B.2, and SP 800-38B A.2.
  for (const Rule& rule :
       {Rule{"gcm", "SP 800-38D", {96, 104, 112, 120, 128}, {32, 64}},
        Rule{"ccm", "SP 800-38C", {64, 80, 96, 112, 128}, {32, 48}},
        Rule{"cmac", "SP 800-38B", {64, 72, 80, 88, 96, 104, 112, 120, 128}, {32, 40, 48, 56}}}) {
    for (int bits = 32; bits <= 128; bits += 8) {
      const Outcome outcome = run_in_mode(rule.mode, "cipher.tag_bits=" + std::to_string(bits));
      SCOPED_TRACE(testing::Message() << rule.mode << " " << bits << ": " << outcome.err);
      const bool impossible = rule.mode == "ccm" && bits % 16 != 0;
      EXPECT_EQ(outcome.status, impossible ? 2 : 0);
      if (rule.free.count(bits) != 0) {
        EXPECT_EQ(outcome.err, "");
      } else if (rule.conditional.count(bits) != 0) {
        EXPECT_TRUE(tells(outcome, rule.standard + " allows a") && tells(outcome, "only"));
      } else {
        EXPECT_TRUE(
            tells(outcome, impossible ? "there is no CCM tag" : rule.standard + " does not allow"));
      }
    }
  }
}

TEST(Standards, AGivenTagIsJudgedByItsLength) {
  const Outcome outcome = aessim({"--config", "multicore", "--set", "cipher.mode=gcm", "--set",
                                  "cipher.direction=decrypt", "--set", "cipher.tag=aabbccddee"});
  EXPECT_TRUE(tells(outcome, "does not allow a GCM tag of 40 bits")) << outcome.err;
}

TEST(Standards, XtsWarnsOfKeysAndDataUnitsThatAreForbidden) {
  const std::string half(32, 'a');
  const std::vector<std::pair<std::string, std::string>> cases{
      {"cipher.key_bits=192", "192-bit keys"},
      {"cipher.key=" + half + half + std::string(32, 'b'), "192-bit keys"},
      {"cipher.key=" + half + half, "halves are equal"},
      {"cipher.key=" + half + half + half + half, "halves are equal"},
      {"workload.size=16777217", "at most 1048576 blocks"}};
  for (const auto& [set, words] : cases) {
    const Outcome outcome = run_in_mode("xts", set);
    EXPECT_EQ(outcome.status, 0) << set;
    EXPECT_TRUE(tells(outcome, words)) << set << ": " << outcome.err;
  }
  for (const char* set : {"cipher.key_bits=256", "workload.size=16MiB"})
    EXPECT_EQ(run_in_mode("xts", set).err, "") << set;
  EXPECT_EQ(run_in_mode("ctr", "cipher.key=" + half + half).err, "");
}

TEST(Standards, XtsWarnsOfAFileThatIsOneDataUnitAndTooLong) {
  const std::string line =
      R"(head -c 16777217 /dev/zero | "$AESSIM" --config pipeline --set cipher.mode=xts --input -)";
  EXPECT_TRUE(tells(shell(line), "at most 1048576 blocks"));
  EXPECT_EQ(shell(line + " --set workload.sector=10MiB").err, "");
}

}  // namespace
}  // namespace aessim::test
