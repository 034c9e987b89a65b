#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace aessim::test {
namespace {

struct KnownCycles {
  std::string preset;
  int key_bits;
  int key_setup;
  int latency;
  int interval;
  std::string direction = "encrypt";
};

// The cores' figures are from their RTL under Verilator, and OpenTitan's from its documentation.
TEST(PresetCycles, AreThoseOfTheDesignsThatTheyDescribe) {
  const std::vector<KnownCycles> cases{{"iterative", 128, 0, 26, 26},
                                       {"pipeline", 128, 0, 12, 1},
                                       {"parallel", 128, 0, 2, 1},
                                       {"aes_core", 128, 0, 12, 12},
                                       {"secworks", 128, 15, 53, 53},
                                       {"secworks", 256, 19, 73, 73},
                                       {"8-bit", 128, 0, 176, 177},
                                       {"tiny_aes", 128, 0, 21, 1},
                                       {"tiny_aes", 192, 0, 25, 1},
                                       {"tiny_aes", 256, 0, 29, 1},
                                       {"opentitan", 128, 0, 12, 12},
                                       {"opentitan", 192, 0, 14, 14},
                                       {"opentitan", 256, 0, 16, 16},
                                       {"opentitan", 128, 12, 12, 12, "decrypt"},
                                       {"opentitan", 192, 14, 14, 14, "decrypt"},
                                       {"opentitan", 256, 16, 16, 16, "decrypt"}};
  for (const KnownCycles& known : cases) {
    SCOPED_TRACE(known.preset + " " + std::to_string(known.key_bits) + " " + known.direction);
    const nlohmann::json result =
        result_of(known.preset, {"workload.size=16000", "cipher.direction=" + known.direction,
                                 "cipher.key_bits=" + std::to_string(known.key_bits)});
    EXPECT_EQ(result["key_setup_cycles"], known.key_setup);
    EXPECT_EQ(result["latency_cycles"], known.latency);
    EXPECT_EQ(result["interval_cycles"], known.interval);
    EXPECT_EQ(result["cycles"], known.key_setup + known.latency + 999 * known.interval);
  }
}

TEST(SavedConfig, GivesTheSameResult) {
  for (const char* preset : {"iterative", "parallel", "secworks"}) {
    const nlohmann::json result =
        result_of(preset, {"cipher.mode=gcm", "workload={size: imix, messages: 20}"});
    EXPECT_EQ(result_of(scratch_file("config.json", result["config"].dump())), result);
    EXPECT_EQ(result_of(scratch_file("result.json", result.dump(2))), result);
  }
}

TEST(BadConfig, ExitsWithTwoAndPrintsNoResult) {
  scratch_file("c.yaml", "architecture:\n  topology: pipelined\n  lnaes: 2\n");
  const Outcome outcome = aessim({"--config", "c.yaml"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(outcome.out, "");
  EXPECT_NE(outcome.err.find("c.yaml:3: architecture.lnaes: unknown key. Did you mean 'lanes'?"),
            std::string::npos)
      << outcome.err;
}

TEST(BadConfig, GmacIsPointedToGcm) {
  const std::string error = aessim({"--config=pipeline", "--set=cipher.mode=GMAC"}).err;
  EXPECT_NE(error.find("Did you mean 'gcm'?"), std::string::npos) << error;
}

TEST(PipedConfig, TakesPathsFromTheWorkingFolder) {
  scratch_file("base.yaml", "name: piped\nextends: parallel\n");
  const Outcome outcome = shell("echo 'extends: base.yaml' | \"$AESSIM\" --config - --format json");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(nlohmann::json::parse(outcome.out)["name"], "piped");
}

TEST(List, ShowsEachTopic) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"presets", "cores/secworks"},
      {"keys", "architecture.round.N.extra_latency"},
      {"variants", "first_word_fork_join"},
      {"technologies", "osu018"},
      {"devices", "xc7a35t"},
      {"fields", "throughput_gbps"}};
  for (const auto& [topic, part] : cases) {
    const Outcome outcome = aessim({"list", topic});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_NE(outcome.out.find(part), std::string::npos) << topic;
  }
  EXPECT_NE(aessim({"list"}).out.find("pipeline"), std::string::npos);
  const Outcome unknown = aessim({"list", "kyes"});
  EXPECT_EQ(unknown.status, 2);
  EXPECT_NE(unknown.err.find("'keys'?"), std::string::npos);
}

TEST(List, TheReferencePageIsCurrent) {
  EXPECT_EQ(aessim({"list", "keys", "--format", "markdown"}).out,
            contents(source_folder() / "docs/keys.md"))
      << "Regenerate it: build/aessim list keys --format markdown > docs/keys.md";
}

}  // namespace
}  // namespace aessim::test
