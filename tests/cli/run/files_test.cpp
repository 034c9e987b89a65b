#include <gtest/gtest.h>

#include <string>

#include "models/cipher/hex.h"
#include "models/cipher/kernels.h"
#include "tests/support/oracle.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace aessim::test {
namespace {

const std::string kKey = "2b7e151628aed2a6abf7158809cf4f3c";
const std::string kIv = "000102030405060708090a0b0c0d0e0f";

/// Shell that has a file `plain`, and a function `run` that simulates under kKey.
Outcome with_plaintext(const std::string& lines) {
  return shell("set -e; seq 1 30012 >plain; KEY=" + kKey + "; IV=" + kIv + R"(
    run() { "$AESSIM" --config "${CONFIG:-pipeline}" --set cipher.key=$KEY "$@"; }
  )" + lines);
}

#define EXPECT_SUCCEEDS(lines)                     \
  do {                                             \
    const Outcome outcome = with_plaintext(lines); \
    EXPECT_EQ(outcome.status, 0) << outcome.err;   \
  } while (false)

TEST(Files, EveryModeOnEveryKernelSetGivesWhatOpensslEncGives) {
  if (!has_tool("openssl")) GTEST_SKIP() << "needs openssl";
  for (const Kernels* kernels : available_kernels()) {
    EXPECT_SUCCEEDS("export AESSIM_KERNELS=" + std::string(kernels->name) + R"(
      for mode in ecb cbc cfb ofb ctr; do
        set -- --set cipher.mode=$mode --set cipher.iv=$IV --set cipher.padding=pkcs7
        openssl enc -aes-128-$mode -K $KEY -iv $IV -in plain -out expected
        run "$@" --input plain --output got; cmp got expected >&2
        run "$@" --set cipher.direction=decrypt --input got --output back; cmp back plain >&2
      done)");
  }
}

TEST(Files, PipesStreamAndAreNotReplaced) {
  EXPECT_SUCCEEDS(R"(
    for CONFIG in pipeline multicore; do
      run --input plain --output expected
      cat plain | run --input - --output - 2>report | cmp - expected >&2
      grep -q Cycles report
      rm -f pipe; mkfifo pipe; cat pipe >got &
      run --input plain --output pipe; wait; test -p pipe; cmp got expected >&2
    done
    run --input /dev/null --output /dev/null; test -c /dev/null)");
}

TEST(Files, OverlappingMessagesReachAPipeInOrder) {
  EXPECT_SUCCEEDS(R"(
    set -- --set cipher.mode=cbc --set workload.messages=20 --set workload.size=5000
    run "$@" --output expected; run "$@" --output - | cmp - expected >&2)");
}

TEST(Files, AnOutputThatIsALinkStaysALink) {
  EXPECT_SUCCEEDS("ln -s real link; run --output link; test -L link; test -s real");
}

TEST(Files, TheInputIsNeverOverwritten) {
  for (const std::string output :
       {"--output plain", "--output ./hard", "--trace soft", "--vcd x --trace ./x"}) {
    const Outcome outcome =
        with_plaintext("ln -f plain hard; ln -sf plain soft; run --input plain " + output);
    EXPECT_EQ(outcome.status, 2) << output;
    EXPECT_EQ(contents(scratch_path("plain")).substr(0, 4), "1\n2\n");
  }
}

TEST(Files, AFailedRunLeavesTheOldOutputAndNothingElse) {
  const Outcome outcome = with_plaintext(
      "echo old >out; cat plain | run --input - --set cipher.padding=none --output out");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_NE(outcome.err.find("cipher.padding"), std::string::npos);
  EXPECT_EQ(shell("cat out; ls -A | grep -c aessim").out, "old\n0\n");
}

TEST(Files, ZeroPaddingIsAnnounced) {
  const Outcome outcome =
      aessim({"--config", "pipeline", "--set", "workload.size=20", "--format", "csv"});
  EXPECT_NE(outcome.err.find("12 bytes of zero padding"), std::string::npos);
}

TEST(Files, ARejectedTagLeavesNoPlaintextInAFileOrAPipe) {
  for (const char* choice :
       {"MODE=gcm", "MODE=ccm", "MODE=ccm CONFIG=iterative", "MODE=ccm CONFIG=multicore"}) {
    SCOPED_TRACE(choice);
    const std::string seal = choice + std::string(R"(
      set -- --set cipher.mode=$MODE --set cipher.aad=abcdef --set cipher.iv=a0a1a2a3a4a5a6a7a8a9aaab
      tag=$(cat plain | run "$@" --input - --output sealed | awk '$1 == "Tag" { print $2 }')
      set -- "$@" --set cipher.direction=decrypt --input sealed --set cipher.tag=$tag
    )");
    EXPECT_SUCCEEDS(seal + R"(run "$@" --output back; cmp back plain >&2)");
    EXPECT_EQ(with_plaintext(seal + R"(run "$@" --set cipher.aad=00 --output forged)").status, 1);
    EXPECT_FALSE(std::filesystem::exists(scratch_path("forged")));
    const Outcome piped = with_plaintext(seal + R"(run "$@" --set cipher.aad=00 --output -)");
    EXPECT_EQ(piped.status, 1);
    EXPECT_EQ(piped.out, "");
  }
}

TEST(Files, CmacGivesAndChecksTheTagOfOpensslMac) {
  if (!has_tool("openssl")) GTEST_SKIP() << "needs openssl";
  for (const std::string config : {"iterative", "pipeline", "multicore"}) {
    const std::string tagged = "CONFIG=" + config + R"(
      tag=$(openssl mac -cipher AES-128-CBC -macopt hexkey:$KEY -in plain CMAC)
      set -- --set cipher.mode=cmac --input -
      run "$@" <plain | grep -qi "Tag *$tag"
      set -- "$@" --set cipher.direction=decrypt --set cipher.tag=$tag
    )";
    EXPECT_SUCCEEDS(tagged + R"(cat plain | run "$@" --output none; test ! -s none)");
    const Outcome forged = with_plaintext(tagged + R"(sed 1d plain | run "$@")");
    EXPECT_EQ(forged.status, 1);
    EXPECT_NE(forged.err.find("does not match"), std::string::npos) << forged.err;
  }
}

TEST(Files, CcmRefusesAFileTooLongForItsNonce) {
  for (const char* line : {"run --input plain", "cat plain | run --input -"}) {
    const Outcome outcome =
        with_plaintext(line + std::string(" --set cipher.mode=ccm --output out"));
    EXPECT_EQ(outcome.status, 2);
    EXPECT_NE(outcome.err.find("at most 65535 bytes"), std::string::npos) << outcome.err;
    EXPECT_FALSE(std::filesystem::exists(scratch_path("out")));
  }
}

TEST(Files, XtsSectorsCountTheirTweaksUp) {
  CipherSpec cipher;
  cipher.mode = Mode::xts;
  cipher.key = bytes_from(kKey + kIv);
  cipher.iv = bytes_from("f0" + std::string(30, '0'));
  EXPECT_SUCCEEDS(
      "KEY=$KEY$IV; run --set cipher.mode=xts --set workload.sector=4KiB --input plain --output "
      "got --set cipher.iv=" +
      to_hex(cipher.iv));
  const std::string plain = contents(scratch_path("plain"));
  std::string expected;
  for (std::size_t sector = 0; sector * 4096 < plain.size(); ++sector) {
    const std::string part = plain.substr(sector * 4096, 4096);
    const ByteString sealed =
        openssl_answer(cipher_of_message(cipher, sector, 0, 0), {part.begin(), part.end()}).output;
    expected.append(sealed.begin(), sealed.end());
  }
  EXPECT_TRUE(contents(scratch_path("got")) == expected);
}

}  // namespace
}  // namespace aessim::test
