#include <fmt/format.h>
#include <gmock/gmock.h>

#include "sim/config/config.h"
#include "sim/technology/flows.h"
#include "sim/technology/tables.h"
#include "tests/cli/rtl/random_settings.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace aessim::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

CostEstimate estimate(const Settings& settings) {
  return priced(load_config(bare_config(), settings)).cost.value();
}

double luts(const Settings& settings) {
  return static_cast<double>(estimate(settings).total.luts.value());
}
double ffs(const Settings& settings) {
  return static_cast<double>(estimate(settings).total.ffs.value());
}
double mhz(const Settings& settings) { return estimate(settings).fmax.megahertz(); }

std::string refusal(const Settings& settings) {
  try {
    estimate(settings);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Cost, EveryDesignIsPricedAndItsPartsAddUp) {
  for (unsigned seed = 0; seed < 400; ++seed) {
    Settings settings = random_settings(seed);
    settings.push_back(
        fmt::format("target.technology={}", flows()[seed % flows().size()].technology));
    if (seed % 3 == 0) settings.emplace_back(seed % 2 == 0 ? "cipher.mode=gcm" : "cipher.mode=cbc");
    if (seed % 4 == 0) settings.emplace_back("architecture.supports.key_bits=[128, 192, 256]");
    if (seed % 7 == 0) settings.emplace_back("key_schedule.slots=4");
    SCOPED_TRACE(::testing::PrintToString(settings));
    const CostEstimate cost = estimate(settings);
    EXPECT_NE(cost.total.luts.has_value(), cost.total.gate_equivalents.has_value());
    EXPECT_GT(cost.total.luts.value_or(cost.total.gate_equivalents.value_or(0)), 200U);
    EXPECT_THAT(cost.fmax.megahertz(), AllOf(::testing::Gt(2), ::testing::Lt(1500)));
    for (const cost::Resource& resource : cost::kResources) {
      std::uint64_t sum = 0;
      for (const PartArea& part : cost.parts) sum += (part.area.*resource.amount).value_or(0);
      EXPECT_EQ(sum, (cost.total.*resource.amount).value_or(0));
    }
  }
}

TEST(Cost, FollowsStructure) {
  EXPECT_NEAR(luts({"architecture.lanes=4"}) / luts({}), 4, 0.01);
  EXPECT_LT(luts({"architecture.width=8"}), luts({"architecture.width=32"}));
  EXPECT_LT(luts({"architecture.width=32"}), luts({}));
  EXPECT_LT(luts({"key_schedule.shared_sbox=true"}), luts({}));
  EXPECT_GT(luts({"architecture.supports.directions=[encrypt, decrypt]"}), luts({}));
  EXPECT_GT(luts({"architecture.supports.key_bits=[128, 256]"}), luts({"cipher.key_bits=256"}));
  EXPECT_EQ(ffs({"key_schedule.timing=precomputed", "key_schedule.slots=2"}) -
                ffs({"key_schedule.timing=precomputed"}),
            11 * 128);
  EXPECT_GT(estimate({"architecture.sbox=bram"}).total.brams, 0U);
  EXPECT_EQ(estimate({}).total.brams, 0U);
  EXPECT_LT(5 * mhz({"architecture.topology=parallel"}), mhz({"architecture.topology=pipelined"}));
  EXPECT_GT(mhz({"architecture.sbox=composite", "architecture.round.0.extra_latency=3"}),
            1.3 * mhz({"architecture.sbox=composite"}));
}

TEST(Cost, GcmAndXtsAddTheirLogic) {
  EXPECT_GT(luts({"cipher.mode=xts"}), luts({}) + 128);
  const Settings serial{"cipher.mode=gcm", "architecture.ghash.interval=16"};
  EXPECT_GT(luts(serial), luts({}));
  EXPECT_GT(luts({"cipher.mode=gcm"}), luts(serial) + 3000);
  EXPECT_GT(luts({"cipher.mode=gcm", "architecture.ghash.lanes=2"}),
            luts({"cipher.mode=gcm"}) + 3000);
}

TEST(Cost, AVeryDeepStageIsCountedToTheLastRegister) {
  const auto with = [](int extra) {
    return ffs({"architecture.topology=pipelined",
                fmt::format("architecture.round.0.extra_latency={}", extra)});
  };
  EXPECT_EQ(with(1000) - with(10), 99 * (with(20) - with(10)));
}

TEST(Cost, AutoTakesTheHighestClockAndTheReportExplainsIt) {
  const nlohmann::json result =
      result_of("pipeline", {"architecture.clock=auto", "target.device=xc7a35t"});
  EXPECT_EQ(result["clock_mhz"], result["fmax_mhz"]);
  EXPECT_EQ(result["meets_clock"], true);
  EXPECT_EQ(result["fits"], true);
  EXPECT_TRUE(result["gate_equivalents"].is_null());
  EXPECT_DOUBLE_EQ(result["throughput_per_area"].get<double>() * result["luts"].get<double>(),
                   1000 * result["throughput_gbps"].get<double>());
  EXPECT_THAT(aessim({"--config", "parallel", "--set", "target.device=ice40hx8k"}).out,
              AllOf(HasSubstr("Area on ice40"), HasSubstr("DOES NOT FIT ice40hx8k"),
                    HasSubstr("(routed)"), HasSubstr("clock=auto"), HasSubstr("synth_ice40")));
}

TEST(Target, TheTechnologyFollowsTheDevice) {
  EXPECT_EQ(estimate({"target.device= XC4VLX200"}).technology, "virtex4");
  EXPECT_THAT(refusal({"target={device: xc7a35t, technology: ice40}"}),
              HasSubstr("xc7a35t is xc7"));
  EXPECT_THAT(refusal({"target.device=xc7a35"}), HasSubstr("Did you mean 'xc7a35t'"));
  EXPECT_THAT(refusal({"target.technology=ice4"}), HasSubstr("ice40"));
  EXPECT_FALSE(estimate({}).fits.has_value());
}

TEST(Target, UsersBringTheirOwnTableAndDevice) {
  cost::Technology table = load_technology("osu018");
  table.name = "mine";
  table.prices[3]->add(*table.prices[3]);
  scratch_file("kit/table.yaml", technology_text(table));
  const std::uint64_t shipped =
      estimate({"target.technology=osu018"}).total.gate_equivalents.value();
  const std::string device =
      scratch_file("kit/chip.yaml",
                   fmt::format("technology: table.yaml\ngate_equivalents: {}\n", shipped * 3 / 2));
  const CostEstimate cost = estimate({"target.device=" + device});
  EXPECT_NEAR(static_cast<double>(cost.total.gate_equivalents.value()),
              2.0 * static_cast<double>(shipped), 10);
  EXPECT_EQ(cost.fits, false);

  const nlohmann::json first = result_of("iterative", {"target.device=kit/chip.yaml"});
  EXPECT_EQ(result_of(scratch_file("elsewhere/saved.yaml", first["config"].dump())), first);
  EXPECT_THAT(refusal({"target.device=" + scratch_file("part.yaml", "technology: xc7\nluts: 9\n")}),
              HasSubstr("needs ffs"));
}

TEST(Target, AFaultyTableIsAnErrorAndNeverAZero) {
  const std::string text = contents(technology_folder() / "xc7.yaml");
  int count = 0;
  const auto with_line = [&](const std::string& start, const std::string& line) {
    const std::size_t at = text.find("\n" + start) + 1;
    const std::string changed = text.substr(0, at) + line + text.substr(text.find('\n', at));
    return refusal(
        {"target.technology=" + scratch_file(fmt::format("t{}.yaml", ++count), changed)});
  };
  EXPECT_THAT(with_line("  sbox:", ""), AllOf(HasSubstr("t1.yaml:"), HasSubstr("sbox")));
  EXPECT_THAT(with_line("  sbox:", "  sbox: [32, 0, 0]"), HasSubstr("needs 4 numbers"));
  EXPECT_THAT(with_line("  sbox:", "  sbox: [32, 0, 0, -1]"), HasSubstr("prices.sbox.3"));
  EXPECT_THAT(with_line("  sbox:", "  sbx: [32, 0, 0, 1]"), HasSubstr("Did you mean"));
  EXPECT_THAT(with_line("  register_bit:", "  register_bit: [0, 1, 0, 0]"), HasSubstr("delay"));
  EXPECT_THAT(with_line("columns:", "columns: [luts, luts, brams, ns]"), HasSubstr("twice"));
  EXPECT_THAT(with_line("version:", "version: 2"), HasSubstr("version"));
  EXPECT_THAT(with_line("flow:", ""), HasSubstr("flow"));
}

}  // namespace
}  // namespace aessim::test
