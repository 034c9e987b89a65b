#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "sim/characterize/accuracy.h"
#include "sim/config/config.h"
#include "sim/technology/tables.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace aessim::test {
namespace {

using ::testing::HasSubstr;

Measurements stored_measurements() {
  Measurements measurements;
  measurements.read(technology_folder() / kMeasurementsFile);
  return measurements;
}

constexpr std::array kJudgedTables{"xc7", "ice40", "osu018"};

TEST(Accuracy, HeldOutDesignsAreWithinTheirBounds) {
  const std::vector<Specimen> specimens = held_out_specimens();
  const Measurements measurements = stored_measurements();
  std::size_t judged = 0;
  for (const Flow& flow : flows()) {
    const std::string name(flow.technology);
    if (std::count(kJudgedTables.begin(), kJudgedTables.end(), name) == 0) continue;
    for (const Accuracy& accuracy : judge(load_technology(name), flow, specimens, measurements)) {
      if (accuracy.figure == "brams") continue;
      SCOPED_TRACE(name + " " + accuracy.figure);
      const bool clock = accuracy.figure == "fmax_mhz";
      EXPECT_GE(accuracy.comparisons.size(), 12U);
      EXPECT_LE(accuracy.median_error(), clock ? 0.20 : 0.10);
      EXPECT_TRUE(clock || std::abs(accuracy.worst().error()) <= 0.25) << accuracy.worst().specimen;
      ++judged;
    }
  }
  EXPECT_GE(judged, 2 * kJudgedTables.size());
}

TEST(Accuracy, NoHeldOutDesignIsCalibratedOn) {
  const std::vector<Specimen> calibration = calibration_specimens();
  for (const Specimen& held_out : held_out_specimens()) {
    for (const Specimen& seen : calibration) EXPECT_NE(held_out.verilog, seen.verilog) << seen.name;
  }
}

TEST(Accuracy, TheShippedTablesAreTheFitOfTheStoredSyntheses) {
  const Outcome outcome = shell("PATH=/nowhere \"$AESSIM\" characterize --out tables");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  for (const Flow& flow : flows()) {
    const cost::Technology fitted =
        read_technology(scratch_path(fmt::format("tables/{}.yaml", flow.technology)));
    const cost::Technology& shipped = load_technology(std::string(flow.technology));
    const cost::Census census = cost::census_of(load_config("iterative", {}).design);
    const auto size = [&](const cost::Technology& table) {
      const Area area = cost::price(census, table).total;
      return static_cast<double>(area.luts.value_or(area.gate_equivalents.value_or(0)));
    };
    EXPECT_NEAR(size(fitted) / size(shipped), 1, 0.005);
    EXPECT_NEAR(
        cost::price(census, fitted).fmax.hertz() / cost::price(census, shipped).fmax.hertz(), 1,
        0.005);
  }
}

/// The public cores' own RTL, through the xc7 flow.
TEST(Accuracy, PublicCoresAreWithinAQuarter) {
  Accuracy accuracy;
  for (const auto& [core, measured] : {std::pair{"aes_core", 1450.0},
                                       {"secworks", 3861.0},
                                       {"8-bit", 301.0},
                                       {"tiny_aes", 11882.0}}) {
    accuracy.comparisons.push_back(
        {core, measured,
         static_cast<double>(priced(load_config(core, {})).cost.value().total.luts.value())});
  }
  EXPECT_LE(accuracy.median_error(), 0.25);
}

TEST(Accuracy, OurRoundACycleCoreIsNoLargerThanAesCore) {
  const std::vector<Specimen> specimens = calibration_specimens();
  const auto round = std::find_if(specimens.begin(), specimens.end(), [](const Specimen& specimen) {
    return specimen.name == "round";
  });
  EXPECT_LE(stored_measurements().at(flows().front(), *round).area[0].value(), 1450);
}

TEST(Characterize, SynthesisesWhatIsNotStoredAndNamesAMissingTool) {
  const Outcome outcome = shell("PATH=/nowhere \"$AESSIM\" characterize --afresh --out tables");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("yosys"));
  EXPECT_FALSE(std::filesystem::exists(scratch_path("tables/xc7.yaml")));
}

TEST(Characterize, TheToolsStillGiveWhatIsStored) {
  if (!has_tool("yosys") || !has_tool("nextpnr-ice40") || !has_tool("sta"))
    GTEST_SKIP() << "needs the tools";
  const Specimen sbox = component_specimens().front();
  const Measurements stored = stored_measurements();
  for (const Flow& flow : flows()) {
    if (flow.technology == "spartan3a" || flow.technology == "virtex4") continue;
    const Measurement fresh = synthesize(flow, sbox.verilog, sbox.top);
    const Measurement& before = stored.at(flow, sbox);
    const std::size_t size = fresh.area[0] ? 0 : 3;
    EXPECT_NEAR(fresh.area[size].value() / before.area[size].value(), 1, 0.3) << flow.technology;
    EXPECT_NEAR(fresh.period_ns.value() / before.period_ns.value(), 1, 0.3) << flow.technology;
  }
}

}  // namespace
}  // namespace aessim::test
