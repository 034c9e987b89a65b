#include "sim/api/api.h"

#include <gtest/gtest.h>

#include <future>

#include "tests/support/program.h"

namespace aessim::api {
namespace {

TEST(Api, ARunIsTheCommandLinesJsonOnEveryThread) {
  for (const char* preset : {"iterative", "pipeline", "multicore"}) {
    const Config config = load(preset);
    std::vector<std::future<Result>> runs(4);
    for (auto& each : runs) {
      each = std::async(std::launch::async, [&] { return run(config, {"cipher.mode=gcm"}); });
    }
    const std::string printed =
        test::aessim({"--config", preset, "--set", "cipher.mode=gcm", "--format", "json"}).out;
    for (auto& each : runs) EXPECT_EQ(each.get().json, printed) << preset;
  }
}

TEST(Api, AResultGivesItsValuesByPath) {
  const Result result = run(parse("extends: pipeline"));
  EXPECT_EQ(result.number("cycles"), 75);
  EXPECT_EQ(result.text("cycles"), "75");
  EXPECT_EQ(result.number("standard_aes"), 1);
  EXPECT_EQ(result.text("stages/0/name"), "input");
  EXPECT_EQ(result.text("tag"), std::nullopt);
  EXPECT_EQ(result.number("carried_share"), std::nullopt);
  EXPECT_THROW(static_cast<void>(result.number("cylces")), std::out_of_range);
  EXPECT_THROW(static_cast<void>(result.number("mode")), std::invalid_argument);
  EXPECT_EQ(run(parse(result.text("config").value_or(""))).json, result.json);
}

TEST(Api, ARejectedTagIsThrownWithTheResult) {
  Settings set{"cipher.mode=gcm", "cipher.direction=decrypt"};
  const Result opened = run(load("pipeline"), set);
  set.push_back("cipher.tag=" + opened.text("tag").value_or(""));
  EXPECT_NO_THROW(run(load("pipeline"), set));
  set.back() = "cipher.tag=" + std::string(32, '0');
  try {
    run(load("pipeline"), set);
    FAIL();
  } catch (const TagRejected& rejection) {
    EXPECT_EQ(rejection.result.number("cycles"), opened.number("cycles"));
  }
}

TEST(Api, BadInputIsAConfigError) {
  EXPECT_THROW(load("no-such-preset"), ConfigError);
  EXPECT_THROW(parse("cipher: ["), ConfigError);
  EXPECT_THROW(run({}), ConfigError);
  EXPECT_THROW(resolve(load("pipeline"), {"architecture.lanes=0"}), ConfigError);
  EXPECT_THROW(sweep({}), ConfigError);
  EXPECT_THROW(explore({{load("pipeline")}}, {}), ConfigError);
  EXPECT_THROW(verilog(load("multicore")), ConfigError);
}

TEST(Api, ASearchAcrossSizesIsRankedByTheWorst) {
  Goal goal{{"keeps_up"}, {"luts"}};
  goal.across = {"workload.size=64,65,80"};
  const Result found = explore({{load("pipeline")},
                                {"cipher.mode=ctr", "workload.rate=12 Gb/s"},
                                {"architecture.lanes=1,2"}},
                               goal);
  // Two lanes take 25.6 Gb/s of blocks, and 65 bytes need five.
  EXPECT_EQ(found.number("front/0/max_rate_gbps"), 20.8);
  EXPECT_EQ(found.number("qualified"), 1);
}

TEST(Api, WorkThatIsUnderWayCanBeCancelled) {
  // The blank value's warning comes once the call has begun, and the run would take days.
  const Config config = parse("{extends: iterative, cipher: {mode: gcm, aad: }}");
  const Settings set{"workload.size=60 GiB", "workload.messages=1e7"};
  std::atomic<bool> cancel{false};
  const Control control{[&](const std::string& /*warning*/) { cancel = true; }, &cancel};
  EXPECT_THROW(run(config, set, control), Cancelled);
  cancel = false;
  EXPECT_THROW(sweep({{config}, set, {"workload.messages=1e7,2e7"}}, control), Cancelled);
}

}  // namespace
}  // namespace aessim::api
