#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "models/cipher/hex.h"
#include "tests/support/oracle.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace aessim::test {
namespace {

/// From NIST SP 800-38A, F.2.1.
const std::string kCbcCase =
    "# CBC\n[ENCRYPT]\nCOUNT = 0\nKEY = 2b7e151628aed2a6abf7158809cf4f3c\n"
    "IV = 000102030405060708090a0b0c0d0e0f\nPLAINTEXT = 6bc1bee22e409f96e93d7e117393172a\n"
    "CIPHERTEXT = 7649abac8119b246cee98e9b12e9197";

Outcome verify_text(const std::string& text, const std::string& config = "pipeline") {
  return aessim({"verify", "--config", config, scratch_file("case.rsp", text)});
}

TEST(Verify, PassesARightCaseAndNamesTheLineOfAWrongOne) {
  EXPECT_EQ(verify_text(kCbcCase + "d").status, 0);
  const Outcome wrong = verify_text(kCbcCase + "e");
  EXPECT_EQ(wrong.status, 1);
  EXPECT_NE(wrong.out.find("0 passed, 1 failed"), std::string::npos);
  EXPECT_NE(wrong.err.find("case.rsp:3"), std::string::npos);
}

TEST(Verify, RefusesWhatItCannotRead) {
  for (const auto& [text, words] :
       {std::pair{kCbcCase, "case.rsp:7: CT must be an even number"},
        {kCbcCase + "d\nKYE = 00", "Did you mean 'KEY'"},
        {kCbcCase + "d\nKEY = 00", "twice"},
        {kCbcCase + "d\n\nCOUNT = 1\n", "case.rsp:9: this case has no KEY"},
        {kCbcCase.substr(6) + "d", "cipher.mode"},
        {"# AESVS MCT test data\n" + kCbcCase + "d", "Monte Carlo"},
        {"# AESVS MMT test data for CFB8\n" + kCbcCase + "d", "CFB128"},
        {"# nothing\n", "no test cases"}}) {
    const Outcome outcome = verify_text(text);
    EXPECT_EQ(outcome.status, 2) << words;
    EXPECT_NE(outcome.err.find(words), std::string::npos) << outcome.err;
  }
}

TEST(Verify, ASchedulesVariantIsNotAes) {
  const std::string config =
      scratch_file("variant.yaml", "extends: pipeline\nkey_schedule: {variant: fork_join}\n");
  EXPECT_EQ(verify_text(kCbcCase + "d", config).status, 1);
}

class PublicVectors : public testing::TestWithParam<std::tuple<std::string, std::string>> {};

TEST_P(PublicVectors, AllPassButThoseOfBitLength) {
  SKIP_WITHOUT_SHARED_DATA();
  const auto [config, engine] = GetParam();
  std::vector<std::string> words{"verify", "--config", config, "--engine", engine};
  for (const char* mode : {"ECB", "CBC", "CFB128", "OFB", "CTR", "XTS", "GCM"}) {
    words.push_back(shared_folder() / "vectors" / mode);
  }
  const Outcome outcome = aessim(words);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_NE(outcome.out.find("Total: 34986 passed, 0 failed, 1200 skipped"), std::string::npos);
}

INSTANTIATE_TEST_SUITE_P(Presets, PublicVectors,
                         testing::Combine(testing::Values("iterative", "pipeline", "parallel",
                                                          "multicore", "thread-ring"),
                                          testing::Values("fast", "detailed")),
                         [](const auto& info) {
                           return std::string(std::get<0>(info.param)).substr(0, 6) + "_" +
                                  std::get<1>(info.param);
                         });

TEST(KeyScheduleVariants, GiveTheirVectorsInBothDirections) {
  SKIP_WITHOUT_SHARED_DATA();
  std::string table = contents(shared_folder() / "vectors/key-schedule-variants.csv");
  std::replace(table.begin(), table.end(), ',', ' ');
  std::istringstream rows(table.substr(table.find('\n')));
  int count = 0;
  for (std::string variant, key, plain, sealed, last_key;
       rows >> variant >> key >> plain >> sealed >> last_key; ++count) {
    const ByteString block = bytes_from(plain);
    scratch_file("plain", {block.begin(), block.end()});
    std::vector<std::string> sets{"key_schedule.variant=" + variant, "cipher.key=" + key};
    const std::string keys =
        aessim({"keys", "--config", "pipeline", "--set", sets[0], "--set", sets[1]}).out;
    EXPECT_EQ(keys.substr(keys.size() - 33), last_key + "\n");
    for (const char* config : {"iterative", "pipeline", "parallel"}) {
      EXPECT_EQ(result_of(config, sets, {"--input", "plain", "--output", "sealed"})["standard_aes"],
                variant == "standard");
      const std::string got = contents(scratch_path("sealed"));
      EXPECT_EQ(to_hex(ByteString(got.begin(), got.end())), sealed) << variant << " " << config;
    }
    sets.insert(sets.end(), {"cipher.direction=decrypt", "key_schedule.timing=precomputed"});
    result_of("iterative", sets, {"--input", "sealed", "--output", "back"});
    EXPECT_EQ(contents(scratch_path("back")), contents(scratch_path("plain")));
  }
  EXPECT_EQ(count, 12);
}

TEST(PublicCaptures, GiveTheirPacketAndByteCounts) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const auto& [name, packets, bytes] :
       {std::tuple{"one_tcp_stream.pcap", 36, 27296}, {"many_interfaces-1.pcapng", 64, 15954}}) {
    const std::string whole = contents(shared_folder() / "captures" / name);
    scratch_file("whole", whole);
    const nlohmann::json result =
        result_of("pipeline", {"cipher.mode=gcm", "workload.capture=whole"});
    EXPECT_EQ(result["messages"], packets);
    EXPECT_EQ(result["bytes"], bytes);
    EXPECT_EQ(result_of("pipeline", {"workload.capture=whole",
                                     "workload.messages=" + std::to_string(3 * packets)})["bytes"],
              3 * bytes);

    scratch_file("cut", whole.substr(0, whole.size() - 7));
    const Outcome cut = aessim({"--config", "pipeline", "--set", "workload.capture=cut"});
    EXPECT_EQ(cut.status, 2);
    EXPECT_NE(cut.err.find("truncated"), std::string::npos) << cut.err;
  }
}

}  // namespace
}  // namespace aessim::test
