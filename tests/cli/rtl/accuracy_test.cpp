#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "models/cost/design_cost.h"
#include "models/netlist/verilog.h"
#include "sim/config/config.h"
#include "sim/config/technology/tables.h"
#include "sim/flows/characterize/accuracy.h"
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

/// Area should be within 3% (median) and 10% (worst), and a clock within 5% and 15%.
constexpr double kMedianArea = 0.03;
constexpr double kWorstArea = 0.10;
constexpr double kMedianClock = 0.05;
constexpr double kWorstClock = 0.15;
/// Between nextpnr's seeds, as docs/accuracy.md gives it.
constexpr double kSpreadOnIce40 = 0.06;

/// For one kind of design. Where there are only a few, their median may be a little higher.
struct Bounds {
  const char* kind;
  std::size_t designs;
  double median_clock = kMedianClock;
  double worst_clock = kWorstClock;
};

constexpr std::array kBounds{Bounds{"xc7", 40},
                             Bounds{"xc7 engines", 14},
                             Bounds{"xc7 masked", 5},
                             Bounds{"xc7 serial", 10},
                             Bounds{"xc7 peripherals", 10},
                             Bounds{"xcup", 12},
                             Bounds{"xcup engines", 5},
                             Bounds{"xcup masked", 3, 0.10},
                             Bounds{"ice40", 30, kMedianClock, kWorstClock + kSpreadOnIce40},
                             Bounds{"ice40 engines", 4, 0.07},
                             Bounds{"ecp5", 15},
                             Bounds{"ecp5 engines", 5, 0.06},
                             Bounds{"spartan3a", 4},
                             Bounds{"virtex4", 4},
                             Bounds{"osu018", 20},
                             Bounds{"osu018 engines", 14},
                             Bounds{"osu018 masked", 10},
                             Bounds{"sg13g2", 12},
                             Bounds{"sg13g2 engines", 5},
                             Bounds{"sky130hd", 20},
                             Bounds{"sky130hd engines", 10},
                             Bounds{"gf180", 10},
                             Bounds{"gf180 engines", 5},
                             Bounds{"asap7", 10},
                             Bounds{"asap7 engines", 5}};

void expect_within(const Accuracy& accuracy, double median, double worst) {
  SCOPED_TRACE(accuracy.technology + " " + accuracy.figure);
  EXPECT_LE(accuracy.median_error(), median);
  EXPECT_LE(std::abs(accuracy.worst().error()), worst) << accuracy.worst().specimen;
}

TEST(Accuracy, HeldOutDesignsAreWithinTheirBounds) {
  const Measurements measurements = stored_measurements();
  std::size_t judged = 0;
  std::map<std::string, std::size_t> designs;
  for (const Flow& flow : flows()) {
    Accuracy every_kind{flow.technology, "fmax_mhz", {}};
    for (const Accuracy& accuracy :
         judge(load_technology(flow.technology), flow, held_out_specimens(flow), measurements)) {
      designs[accuracy.technology + " " + accuracy.figure] = accuracy.comparisons.size();
      if (accuracy.figure == "brams") {
        expect_within(accuracy, 0, 0);
      } else if (accuracy.figure == "ffs") {
        expect_within(accuracy, 0.01, 0.01);
      } else if (accuracy.figure != "fmax_mhz") {
        expect_within(accuracy, kMedianArea, kWorstArea);
      } else {
        const auto* bounds = std::find_if(kBounds.begin(), kBounds.end(), [&](const Bounds& each) {
          return accuracy.technology == each.kind;
        });
        ASSERT_NE(bounds, kBounds.end()) << accuracy.technology;
        EXPECT_GE(accuracy.comparisons.size(), bounds->designs) << accuracy.technology;
        expect_within(accuracy, bounds->median_clock, bounds->worst_clock);
        every_kind.comparisons.insert(every_kind.comparisons.end(), accuracy.comparisons.begin(),
                                      accuracy.comparisons.end());
        ++judged;
      }
    }
    EXPECT_LE(every_kind.median_error(), kMedianClock) << flow.technology;
  }
  EXPECT_EQ(judged, kBounds.size());
  // The count of a kind's clocks does not settle these.
  for (const auto& [figure, least] : {std::pair{"xc7 brams", 12U},
                                      {"xc7 engines brams", 3U},
                                      {"xcup brams", 1U},
                                      {"ice40 brams", 6U},
                                      {"ecp5 brams", 2U},
                                      {"ice40 engines luts", 5U},
                                      {"xc7 ffs", 40U},
                                      {"xc7 engines ffs", 12U},
                                      {"xc7 masked ffs", 5U},
                                      {"xcup ffs", 12U},
                                      {"ice40 ffs", 20U},
                                      {"ecp5 ffs", 12U}})
    EXPECT_GE(designs[figure], least) << figure;
}

TEST(Accuracy, NoHeldOutDesignIsCalibratedOn) {
  for (const Flow& flow : flows()) {
    const auto text_of = [](const Specimen& specimen) {
      return netlist::verilog_file(*specimen.tops.front(), "core", "");
    };
    std::set<std::string> seen;
    for (const Specimen& specimen : calibration_specimens(flow)) seen.insert(text_of(specimen));
    for (const Specimen& specimen : held_out_specimens(flow)) {
      EXPECT_TRUE(seen.insert(text_of(specimen)).second) << flow.technology << " " << specimen.name;
    }
  }
}

TEST(Accuracy, TheShippedTablesAreTheFitOfTheStoredSyntheses) {
  const Outcome outcome = shell("PATH=/nowhere \"$AESSIM\" characterize --out tables");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const Design design = load_config("iterative", {}).design;
  for (const Flow& flow : flows()) {
    const CostEstimate fitted = cost::estimate(
        design, read_technology(scratch_path(fmt::format("tables/{}.yaml", flow.technology))));
    const CostEstimate shipped =
        cost::estimate(design, load_technology(std::string(flow.technology)));
    const auto size = [](const Area& area) {
      return static_cast<double>(area.luts.value_or(area.gate_equivalents.value_or(0)));
    };
    EXPECT_NEAR(size(fitted.total) / size(shipped.total), 1, 0.005);
    EXPECT_NEAR(fitted.fmax.hertz() / shipped.fmax.hertz(), 1, 0.005);
  }
}

/// The public cores' own RTL, through the xc7 flow.
TEST(Accuracy, PublicCoresAreWithinAQuarter) {
  Accuracy accuracy;
  for (const auto& [core, measured] : {std::pair{"aes_core", 1450.0},
                                       {"secworks", 3861.0},
                                       {"8-bit", 349.0},
                                       {"tiny_aes", 11882.0}}) {
    // As narrow as the original's.
    const std::string ports = core == std::string("8-bit") ? "8" : "128";
    accuracy.comparisons.push_back(
        {core, measured,
         static_cast<double>(priced(load_config(core, {"architecture.port_width=" + ports}))
                                 .cost.value()
                                 .total.luts.value())});
  }
  EXPECT_LE(accuracy.median_error(), 0.25);
}

TEST(Accuracy, OurRoundACycleCoreIsNoLargerThanAesCore) {
  const std::vector<Specimen> specimens = held_out_specimens(flows().front());
  const auto round = std::find_if(specimens.begin(), specimens.end(), [](const Specimen& specimen) {
    return specimen.name == "guarded-round";
  });
  EXPECT_LE(stored_measurements().at(flows().front(), *round).area[0].value(), 1450);
}

TEST(Accuracy, TheSmallestPresetsAreWithinTheirMarksByYosys) {
  const Measurements measurements = stored_measurements();
  for (const auto& [preset, stored, resource, most] :
       {std::tuple{"smallest-asic", "serial-compact", cost::kGates, 2250},
        {"smallest-fpga", "serial-table", cost::kLuts, 270}}) {
    const Config config = load_config(preset, {});
    const cost::Technology& technology = *config.target.value().technology;
    const Flow flow = flow_of(technology).value();
    const Specimen specimen{stored,
                            circuits::build_hardware(config.design, technology.memory()).modules()};
    EXPECT_LE(measurements.at(flow, specimen).area[resource].value(), most) << preset;
  }
}

TEST(Characterize, SynthesisesWhatIsNotStoredAndNamesAMissingTool) {
  const Outcome outcome = shell("PATH=/nowhere \"$AESSIM\" characterize --afresh --out tables");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("yosys"));
  EXPECT_FALSE(std::filesystem::exists(scratch_path("tables/xc7.yaml")));
}

/// The bounds are wide enough for another release of Yosys.
TEST(Characterize, ALiveSynthesisAgreesWithTheEstimate) {
  if (!has_tool("yosys")) GTEST_SKIP() << "needs yosys";
  const PricedConfig config = priced(load_config("8-bit", {}));
  const Measurement measured = synthesize(
      flows().front(),
      *circuits::build_hardware(config.design, config.target.value().technology->memory())
           .core.top);
  const CostEstimate& estimate = config.cost.value();
  EXPECT_NEAR(static_cast<double>(estimate.total.luts.value()) / measured.area[cost::kLuts].value(),
              1, 0.10);
  EXPECT_NEAR(
      static_cast<double>(estimate.total.ffs.value()) / measured.area[cost::kFlipFlops].value(), 1,
      0.01);
  EXPECT_NEAR(estimate.fmax.megahertz() * measured.period_ns.value() / 1000, 1, 0.15);
}

}  // namespace
}  // namespace aessim::test
