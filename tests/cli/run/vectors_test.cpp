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

void expect_words(const std::string& text, const std::vector<std::string>& all_words) {
  for (const std::string& words : all_words)
    EXPECT_NE(text.find(words), std::string::npos) << "no '" << words << "' in: " << text;
}

/// SP 800-38C, C.1, with its settings in each place where NIST's files have them.
const std::string kCcmCase =
    "Alen = 8\n\n[Plen = 4, Nlen = 7, Tlen = 4]\n\nKey = 404142434445464748494a4b4c4d4e4f\n\n"
    "Count = 0\nNonce = 10111213141516\nAdata = 0001020304050607\n";
/// RFC 4493, example 1.
const std::string kCmacCase =
    "Count = 0\nKlen = 16\nMlen = 0\nTlen = 4\nKey = 2b7e151628aed2a6abf7158809cf4f3c\nMsg = 00\n";

TEST(Verify, JudgesTagsAndVerdictsInCcmAndCmac) {
  for (const auto& [text, status] :
       {std::pair{kCcmCase + "Payload = 20212223\nCT = 7162015b4dac255d", 0},
        {kCcmCase + "Payload = 20212223\nCT = 7162015b4dac255e", 1},
        {kCcmCase + "CT = 7162015b4dac255d\nResult = Pass (0)\nPayload = 20212223", 0},
        {kCcmCase + "CT = 7162015b4dac255e\nResult = Pass\nPayload = 20212223", 1},
        {kCcmCase + "CT = 7162015b4dac255e\nRESULT = fail (2 - CT changed)", 0},
        {kCcmCase + "CT = 7162015b4dac255d\nResult = Fail", 1},
        {kCcmCase + "CT = 7162015b4dac255d\nResult = Pass\nPayload = 20212223\n\nKey = " +
             std::string(32, '0') + kCcmCase.substr(kCcmCase.find("\n\nCount")) +
             "CT = 7162015b4dac255d\nResult = Fail",
         0},
        {kCmacCase + "Mac = bb1d6929", 0},
        {kCmacCase + "Mac = bb1d6928", 1},
        {kCmacCase + "Mac = bb1d6929\nResult = P", 0},
        {kCmacCase + "Mac = bb1d6928\nResult = P", 1},
        {kCmacCase + "Mac = bb1d6928\nResult = F (3 - MAC changed)", 0},
        {kCmacCase + "Mac = bb1d6929\nResult = F (3 - MAC changed)", 1}}) {
    const Outcome outcome = verify_text(text);
    EXPECT_EQ(outcome.status, status) << text << "\n" << outcome.err;
  }
}

TEST(Verify, RefusesDamagedCcmAndCmacCases) {
  const std::string texts = "Payload = 20212223\nCT = 7162015b4dac255d\n";
  for (const auto& [text, words] :
       {std::pair{kCcmCase + "CT = 7162\nResult = Fail", "case.rsp:10: CT must end with a tag"},
        {kCcmCase + texts + "Tlen = 5", "case.rsp:12: TLEN must be an even number"},
        {kCcmCase + texts + "Plen = 5", "PT has 4 bytes, but PLEN says 5"},
        {kCcmCase + texts + "Result = maybe", "RESULT must be Pass, Fail"},
        {"Tlen = 4\nKey = " + std::string(32, '0') + "\nNonce = 00\n" + texts, "7 to 13 bytes"},
        {kCmacCase + "Mac = bb1d69", "MAC has 3 bytes, but TLEN says 4"},
        {kCmacCase, "this case has no MAC"}}) {
    const Outcome outcome = verify_text(text);
    EXPECT_EQ(outcome.status, 2) << words;
    expect_words(outcome.err, {words});
  }
}

TEST(Verify, NamesAndSkipsAFoldersOtherKindsButRefusesThemByName) {
  // RFC 8452, C.1.
  const std::string siv =
      "Key = 01000000000000000000000000000000\nIV = 030000000000000000000000\n"
      "Tag = 578782fff6013b815b287c22493a364c\nPT = 0100000000000000\nCT = b5d839330ac7b786\n";
  const std::vector<std::tuple<std::string, std::string, std::string>> others{
      {"CFB1MMT128.rsp", "KEY = 00\nPLAINTEXT = 1\n", "is for CFB1"},
      {"CBCMCT128.txt", "KEY = 00\n\tIntermediate COUNT = 0\n", "holds Monte Carlo"},
      {"openssl.txt", "#Cipher = aes-128-gcm-siv\n" + siv, "is for GCM-SIV"},
      {"aes_gcm_siv.rsp", siv, "is for GCM-SIV"},
      {"GCM-SIV/cases.rsp", siv, "is for GCM-SIV"},
      {"SIV/cases.rsp", siv, "is for SIV"},
      {"OCB3/cases.rsp", siv, "is for OCB"},
      {"xpnEncrypt128.rsp", siv + "Salt = 00\n", "is for GCM-XPN"},
      {"CMACGenTDES2.rsp", "Count = 0\nKey1 = 00\n", "is for Triple DES"},
      {"KW_AE_128.txt", "COUNT = 0\nK = 00\nP = 00\nC = 00\n", "holds no test cases"},
      {"Readme.txt", "There are two kinds of file here.\n", "holds no test cases"},
      {"registration.json", R"({"algorithm": "ACVP-AES-CBC"})", "is not an ACVP vector set"},
      {"siv.json", R"({"algorithm": "ACVP-AES-GCM-SIV", "testGroups": []})",
       "is for 'ACVP-AES-GCM-SIV'"},
      {"w.json", R"({"algorithm": "AES-GCM", "numberOfTests": 0, "testGroups": []})",
       "is in Wycheproof's"}};
  for (const char* folder : {"all/GCM-SIV", "all/SIV", "all/OCB3"})
    std::filesystem::create_directories(scratch_path(folder));
  for (const auto& [name, text, words] : others) {
    scratch_file("all/" + name, text);
    const Outcome named = aessim({"verify", "--config", "pipeline", "all/" + name});
    EXPECT_EQ(named.status, 2) << name;
    expect_words(named.err, {(name + ' ').append(words)});
  }
  const std::vector<std::string> command{"verify", "--config", "pipeline", "all"};
  EXPECT_EQ(aessim(command).status, 2);

  scratch_file("all/z.RSP", kCbcCase + "d");
  scratch_file("all/._z.RSP", std::string(8, '\0'));
  const Outcome outcome = aessim(command);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.out,
            "all/z.RSP: 1 passed, 0 failed, 0 skipped\nFiles of other kinds: 14 skipped\n");
  for (const auto& [name, text, words] : others)
    expect_words(outcome.err, {(name + ' ').append(words)});

  scratch_file("all/damaged.rsp", kCbcCase);
  EXPECT_EQ(aessim(command).status, 2);
}

TEST(Verify, TellsAnotherKindsFieldsFromASlipInOneCase) {
  std::filesystem::create_directories(scratch_path("all"));
  scratch_file("all/good.rsp", kCbcCase + "d");
  const std::vector<std::string> command{"verify", "--config", "pipeline", "all"};
  for (const std::string field : {"Input", "In", "Offset"}) {
    const std::string one = "COUNT = 0\nKey = 00\n" + field + " = 00\n\n";
    scratch_file("all/other.txt", one + one);
    const Outcome outcome = aessim(command);
    EXPECT_EQ(outcome.status, 0) << field;
    expect_words(outcome.err, {"skipped a file: all/other.txt:3", "is not a field"});
    scratch_file("all/other.txt", one + kCbcCase + "d");
    EXPECT_EQ(aessim(command).status, 2) << field;
  }
}

/// An ACVP vector set with OpenSSL's answers: as one file, and as a prompt and its results.
struct AcvpSet {
  AcvpSet(const std::string& algorithm, Mode mode, std::size_t size) {
    whole = prompt = results = {{"vsId", 7}, {"algorithm", algorithm}};
    CipherSpec cipher;
    cipher.mode = mode;
    const ModeTraits& traits = cipher.traits();
    cipher.key = bytes_from(std::string(32, '5') + std::string(traits.tweaked ? 32 : 0, 'c'));
    cipher.iv = ByteString(traits.iv_bytes);
    if (!cipher.iv.empty()) cipher.iv.front() = 200;
    cipher.aad = ByteString(traits.takes_aad ? 5 : 0, 9);
    const ByteString plain(size, 0xab);
    const OracleAnswer answer = openssl_answer(cipher, plain);

    nlohmann::json given{{"key", to_hex(cipher.key)}};
    nlohmann::json open = nlohmann::json::object();
    nlohmann::json sealed = open;
    if (traits.iv_bytes != 0) given[traits.tweaked ? "tweakValue" : "iv"] = to_hex(cipher.iv);
    if (traits.takes_aad) given["aad"] = to_hex(cipher.aad);
    if (mode == Mode::cmac) {
      given["message"] = to_hex(plain);
    } else if (size != 0) {
      open["pt"] = to_hex(plain);
      sealed["ct"] = to_hex(answer.output) + (mode == Mode::ccm ? to_hex(answer.tag) : "");
    }
    if (mode == Mode::gcm || mode == Mode::cmac)
      sealed[mode == Mode::gcm ? "tag" : "mac"] = to_hex(answer.tag);
    const char* backwards = mode == Mode::cmac ? "ver" : "decrypt";
    const nlohmann::json passed{{"testPassed", true}};
    add(mode == Mode::cmac ? "gen" : "encrypt", joined(given, open), sealed);
    add(backwards, joined(given, sealed), open.empty() ? passed : open);
    if (traits.authenticated) {
      given["key"] = std::string(32, '6');
      add(backwards, joined(given, sealed), {{"testPassed", false}});
    } else if (traits.tweaked) {
      given.erase("tweakValue");
      given["sequenceNumber"] = 200;
      add("encrypt", joined(given, open), sealed);
    }
  }

  static nlohmann::json joined(nlohmann::json first, const nlohmann::json& second) {
    first.update(second);
    return first;
  }

  void add(const char* direction, nlohmann::json question, nlohmann::json answer) {
    question["tcId"] = answer["tcId"] = ++cases;
    const auto group = [&](const nlohmann::json& test) {
      nlohmann::json made{{"testType", "AFT"}, {"direction", direction}};
      if (whole["algorithm"] == "ACVP-AES-CCM") made["tagLen"] = 128;
      made["tests"].push_back(test);
      return made;
    };
    prompt["testGroups"].push_back(group(question));
    whole["testGroups"].push_back(group(joined(question, answer)));
    results["testGroups"][cases - 1]["tests"].push_back(answer);
  }

  nlohmann::json whole;
  nlohmann::json prompt;
  nlohmann::json results;
  std::size_t cases = 0;
};

TEST(Acvp, EveryAlgorithmRunsFromOneFileOrFromAPromptAndItsResults) {
  std::size_t cases = 0;
  for (const auto& [algorithm, mode, size] : {std::tuple{"ACVP-AES-ECB", Mode::ecb, 32},
                                              {"ACVP-AES-CBC", Mode::cbc, 32},
                                              {"ACVP-AES-CFB128", Mode::cfb, 32},
                                              {"ACVP-AES-OFB", Mode::ofb, 32},
                                              {"ACVP-AES-CTR", Mode::ctr, 21},
                                              {"ACVP-AES-XTS", Mode::xts, 37},
                                              {"ACVP-AES-GCM", Mode::gcm, 21},
                                              {"ACVP-AES-GMAC", Mode::gcm, 0},
                                              {"ACVP-AES-CCM", Mode::ccm, 21},
                                              {"CMAC-AES", Mode::cmac, 21}}) {
    const AcvpSet set(algorithm, mode, static_cast<std::size_t>(size));
    const std::string folder = std::string("sets/") + algorithm;
    std::filesystem::create_directories(scratch_path(folder));
    scratch_file(folder + "/internalProjection.json", "\xef\xbb\xbf" + set.whole.dump(2));
    scratch_file(folder + "/prompt.json", R"([{"acvVersion": "1.0"}, )" + set.prompt.dump() + "]");
    scratch_file(folder + "/expectedResults.json", set.results.dump());
    cases += 2 * set.cases;
  }
  const Outcome outcome = aessim({"verify", "--config", "iterative", "sets"});
  EXPECT_EQ(outcome.err, "");
  expect_words(outcome.out, {"Total: " + std::to_string(cases) + " passed, 0 failed, 0 skipped"});
  EXPECT_EQ(aessim({"verify", "--config", "iterative", "sets/CMAC-AES/expectedResults.json"}).out,
            "sets/CMAC-AES/prompt.json: 3 passed, 0 failed, 0 skipped\n");
}

TEST(Acvp, NamesTheCaseThatIsWrongSkippedOrDamaged) {
  const AcvpSet set("ACVP-AES-GCM", Mode::gcm, 21);
  const std::vector<std::tuple<std::string, nlohmann::json, int, std::string>> edits{
      {"0/tests/0/tag", std::string(32, '0'), 1, "tcId 1: expected the tag 0000"},
      {"1/tests/0/testPassed", false, 1, "tcId 2: a false tag was accepted"},
      {"0/testType", "MCT", 0, "skipped 1: it is a Monte Carlo test"},
      {"0/payloadLen", 165, 0, "skipped 1: the length is not a whole number"},
      {"0/tests/0/tag", nullptr, 0, "skipped 1: the case has no expected result"},
      {"0/tests/0/key", "00", 2, "tcId 1: key must be 16, 24 or 32 bytes"},
      {"0/tests/0/iv", 5, 2, "tcId 1: iv must be a string"},
      {"0/direction", "up", 2, "tcId 1: direction must be"},
      {"0/tests", 1, 2, "tests must be a list"}};
  for (const auto& [member, value, status, words] : edits) {
    nlohmann::json edited = set.whole;
    edited[nlohmann::json::json_pointer("/testGroups/" + member)] = value;
    const Outcome outcome = verify_text(edited.dump());
    EXPECT_EQ(outcome.status, status) << member;
    expect_words(outcome.err, {words});
  }
  expect_words(verify_text(set.whole.dump().substr(0, 200)).err, {"not valid JSON", "line 1"});
  for (const nlohmann::json& half : {set.prompt, set.results})
    expect_words(verify_text(half.dump()).err, {"beside expectedResults.json"});

  scratch_file("prompt.json", set.prompt.dump());
  scratch_file("expectedResults.json", AcvpSet::joined(set.results, {{"vsId", 8}}).dump());
  expect_words(aessim({"verify", "--config", "pipeline", "prompt.json"}).err,
               {"vsId must be the same"});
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
  for (const char* mode : {"ECB", "CBC", "CFB128", "OFB", "CTR", "XTS", "GCM", "CCM", "CMAC"}) {
    words.push_back(shared_folder() / "vectors" / mode);
  }
  const Outcome outcome = aessim(words);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_NE(outcome.out.find("Total: 38682 passed, 0 failed, 1200 skipped"), std::string::npos);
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
