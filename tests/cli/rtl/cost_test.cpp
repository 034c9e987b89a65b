#include <fmt/format.h>
#include <gmock/gmock.h>

#include <future>

#include "models/cost/design_cost.h"
#include "models/cost/mapped_design.h"
#include "models/netlist/builder.h"
#include "sim/config/config.h"
#include "sim/config/technology/flows.h"
#include "sim/config/technology/tables.h"
#include "tests/support/designs.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace aessim::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

CostEstimate estimate(const Changes& settings) {
  return priced(load_config(bare_config(), settings)).cost.value();
}

double luts(const Changes& settings) {
  return static_cast<double>(estimate(settings).total.luts.value());
}
double ffs(const Changes& settings) {
  return static_cast<double>(estimate(settings).total.ffs.value());
}
double mhz(const Changes& settings) { return estimate(settings).fmax.megahertz(); }

std::string refusal(const Changes& settings) {
  try {
    estimate(settings);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Cost, PartsAddUpInEveryTechnology) {
  std::size_t turn = 0;
  each_random_design(20'000, 300, [&](Changes settings) {
    const Flow& flow = flows()[turn++ % flows().size()];
    if (flow.has_block_ram() ||
        std::count(settings.begin(), settings.end(), "architecture.sbox=bram") == 0) {
      settings.push_back(fmt::format("target.technology={}", flow.technology));
    }
    const CostEstimate cost = estimate(settings);
    EXPECT_NE(cost.total.luts.has_value(), cost.total.gate_equivalents.has_value());
    EXPECT_GT(cost.total.luts.value_or(cost.total.gate_equivalents.value_or(0)), 200U);
    EXPECT_THAT(cost.fmax.megahertz(),
                AllOf(::testing::Gt(1), ::testing::Lt(flow.technology == "asap7" ? 4000 : 1500)));
    for (const cost::Resource& resource : cost::kResources) {
      std::uint64_t sum = 0;
      for (const PartArea& part : cost.parts) sum += (part.area.*resource.amount).value_or(0);
      EXPECT_EQ(sum, (cost.total.*resource.amount).value_or(0));
    }
    double path = 0;
    for (const PathElement& element : cost.critical_path) path += element.nanoseconds;
    EXPECT_NEAR(path * cost.fmax.megahertz(), 1000, 1);
  });
}

/// A new thread has built no lane before.
TEST(Cost, NoEstimateDependsOnTheOneBefore) {
  each_random_design(21'000, 25, [](const Changes& design) {
    for (const char* change : {"architecture.lanes=5", "key_schedule.slots=7",
                               "target.technology=ice40", "architecture.output_cycles=9"}) {
      Changes changed = design;
      changed.emplace_back(change);
      estimate(design);
      const CostEstimate after = estimate(changed);
      const CostEstimate afresh = std::async(std::launch::async, estimate, changed).get();
      EXPECT_EQ(after.total.luts, afresh.total.luts) << change;
      EXPECT_EQ(after.total.ffs, afresh.total.ffs) << change;
      EXPECT_EQ(after.fmax.hertz(), afresh.fmax.hertz()) << change;
    }
  });
}

TEST(Cost, FollowsStructure) {
  EXPECT_NEAR(luts({"architecture.lanes=4"}) / luts({}), 4, 0.01);
  EXPECT_LT(luts({"architecture.width=8"}), luts({"architecture.width=32"}));
  EXPECT_LT(luts({"architecture.width=32"}), luts({}));
  EXPECT_LT(luts({"key_schedule.shared_sbox=true", "target.technology=ice40"}),
            luts({"target.technology=ice40"}));
  EXPECT_GT(luts({"architecture.supports.directions=[encrypt, decrypt]"}), luts({}));
  EXPECT_GT(luts({"architecture.supports.key_bits=[128, 256]"}), luts({"cipher.key_bits=256"}));
  EXPECT_EQ(ffs({"key_schedule={timing: precomputed, storage: registers, slots: 4}"}) -
                ffs({"key_schedule={timing: precomputed, storage: registers, slots: 3}"}),
            11 * 128 + 1);
  EXPECT_GT(estimate({"architecture.sbox=bram"}).total.brams, 0U);
  EXPECT_EQ(estimate({}).total.brams, 0U);
  EXPECT_LT(5 * mhz({"architecture.topology=parallel"}), mhz({"architecture.topology=pipelined"}));
  EXPECT_GT(mhz({"architecture.sbox=composite", "architecture.round.0.extra_latency=3"}),
            1.3 * mhz({"architecture.sbox=composite"}));
}

TEST(Cost, GcmAndXtsAddTheirLogic) {
  EXPECT_GT(luts({"cipher.mode=xts"}), luts({}) + 128);
  const Changes serial{"cipher.mode=gcm", "architecture.ghash.interval=16"};
  EXPECT_GT(luts(serial), luts({}));
  EXPECT_GT(luts({"cipher.mode=gcm"}), luts(serial) + 3000);
  EXPECT_GT(luts({"cipher.mode=gcm", "architecture.ghash.lanes=2"}),
            luts({"cipher.mode=gcm"}) + 3000);
}

TEST(Cost, XtsWith1024SlotsFitsItsDeviceOnlyInRam) {
  Changes settings{"key_schedule.slots=1024", "target.device=xc7k325t"};
  const nlohmann::json in_ram = result_of("xts", settings);
  EXPECT_EQ(in_ram["fits"], true);
  EXPECT_GE(in_ram["brams"].get<int>() * 36 * 1024, 2 * 1024 * 15 * 128);
  settings.emplace_back("key_schedule.storage=registers");
  const nlohmann::json in_registers = result_of("xts", settings);
  EXPECT_EQ(in_registers["fits"], false);
  EXPECT_GE(in_registers["ffs"], 2 * 1024 * 15 * 128);
  EXPECT_EQ(in_registers["cycles"], in_ram["cycles"]);
}

TEST(Cost, ALongRestTakesCountersAndNoShiftRegister) {
  const auto with = [](int rest) {
    return ffs({"architecture.interleave=2", fmt::format("architecture.restart_cycles={}", rest)});
  };
  EXPECT_EQ(with(4) - with(0), 4);
  EXPECT_EQ(with(1000) - with(0), 2 * 10 + 1);
}

TEST(Cost, WhatMakesNoSenseAsHardwareHasNoAreaAndSaysWhy) {
  const std::vector<std::pair<Changes, std::string>> cases{
      {{"architecture.sbox=bram", "target.technology=osu018"}, "needs block RAM"},
      {{"key_schedule.storage=ram", "target.technology=osu018"}, "needs RAM"},
      {{"architecture.sbox=bram", "architecture.fuse=2"}, "logic on both sides"},
      {{"architecture.sbox=t_table", "architecture.width=8"}, "t_table"},
      {{"key_schedule.shared_sbox=true", "architecture.fuse=2"}, "shared_sbox"},
      {{"architecture.interleave=2", "architecture.round.0.extra_latency=64"}, "64 blocks"},
      {{"cipher.mode=gcm", "architecture.ghash.extra_latency=64"}, "GHASH"},
  };
  for (const auto& [settings, reason] : cases) {
    SCOPED_TRACE(reason);
    std::vector<std::string> words{"--config", bare_config(), "--set", "architecture.clock=auto"};
    for (const std::string& setting : settings) words.insert(words.end(), {"--set", setting});
    EXPECT_THAT(aessim(words).out, AllOf(HasSubstr("No area"), HasSubstr(reason)));
    const nlohmann::json result = result_of(bare_config(), {}, {words.begin() + 2, words.end()});
    for (const char* field : {"luts", "ffs", "gate_equivalents", "fmax_mhz", "meets_clock"}) {
      EXPECT_TRUE(result[field].is_null()) << field;
    }
    EXPECT_GT(result["throughput_gbps"], 0);

    words.insert(words.begin(), {"rtl", "--out", "rtl"});
    const Outcome refused = aessim(words);
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr(reason));
    EXPECT_FALSE(std::filesystem::exists(scratch_path("rtl")));
  }
}

TEST(Cost, ADesignWithNoAreaNeverWinsASearch) {
  const Outcome outcome =
      aessim({"explore", "--config", "pipeline", "--set", "target.technology=osu018", "--set",
              "architecture.clock=auto", "--vary", "architecture.sbox=bram,composite", "--maximize",
              "throughput_gbps", "--out", "-"});
  EXPECT_THAT(outcome.out, HasSubstr("sbox: composite"));
  EXPECT_THAT(outcome.err, HasSubstr("needs block RAM"));
}

TEST(Cost, AnInverseCipherThatTheModeNeverRunsGetsAWarning) {
  for (const ModeTraits& mode : kModes) {
    const Config config =
        load_config(bare_config(), {fmt::format("cipher.mode={}", mode.name),
                                    "architecture.supports.directions=[encrypt, decrypt]"});
    const bool runs_it = mode.name == "ecb" || mode.name == "cbc" || mode.name == "xts";
    EXPECT_EQ(config.warnings.size(), runs_it ? 0U : 1U) << mode.name;
  }
}

/// OpenTitan's documentation gives 12 to 22 kGE without masking.
TEST(Cost, OpenTitanIsWithinItsDocumentedRange) {
  const nlohmann::json result = result_of("opentitan", {"target.technology=osu018"});
  EXPECT_THAT(result["gate_equivalents"].get<double>(),
              AllOf(::testing::Ge(12'000), ::testing::Le(22'000)));
}

/// This is how a new style of S-box gets its price from tables that have never heard of it.
TEST(Cost, AModuleWithNoRowIsPricedByItsGates) {
  for (const char* name : {"xc7", "ice40", "osu018"}) {
    for (const char* style : {"architecture.sbox=lut", "architecture.sbox=composite"}) {
      const Design design = load_config(bare_config(), {style}).design;
      const cost::Technology& whole = load_technology(name);
      cost::Technology bare = whole;
      bare.prices.resize(cost::kItems.size());
      const auto size = [&](const cost::Technology& table) {
        const Area area = cost::estimate(design, table).total;
        return static_cast<double>(area.luts.value_or(area.gate_equivalents.value_or(0)));
      };
      EXPECT_NEAR(size(bare) / size(whole), 1, 0.35) << name << ", " << style;
    }
  }
}

TEST(Cost, AStoredTableOfCellsKeepsItsClocks) {
  std::string table = contents(technology_folder() / "osu018.yaml");
  const auto clock_by = [](const char* name, const std::string& text) {
    return result_of("iterative", {"target.technology=" + scratch_file(name, text)})["fmax_mhz"]
        .get<double>();
  };
  const double shipped = clock_by("shipped.yaml", table);
  const std::size_t row = table.find("  load:");
  table.insert(row, "  reader: [0, 1]\n  gate_reader: [0, 1]\n");
  EXPECT_EQ(clock_by("readers.yaml", table), shipped);
  table.replace(table.find("  load:"), 1, "#");
  EXPECT_NEAR(clock_by("no_load.yaml", table) / shipped, 1, 0.10);
}

/// One flip-flop drives a chain of XORs, and `others` more flip-flops that have the whole cycle.
double period_with_other_readers(int others, int chain) {
  netlist::Builder rig("rig", "");
  const netlist::Signal source = rig.delayed("source", rig.input("x", 1));
  netlist::Signal sum = source;
  for (int i = 0; i < chain; ++i) {
    sum = sum ^ rig.input(fmt::format("term{}", i), 1);
    rig.output(fmt::format("sum{}", i), sum);
  }
  rig.output("y", rig.delayed("y", sum));
  rig.output("wide", rig.delayed("wide", rig.input("word", others) & repeat(source, others)));
  return cost::map_design({rig.finish()}, load_technology("osu018")).nanoseconds;
}

TEST(Cost, AmongCellsOnlyUrgentReadersWaitForBuffers) {
  const double doubling = load_technology("osu018").prices[cost::kFanOut].nanoseconds;
  EXPECT_NEAR(period_with_other_readers(1024, 0) - period_with_other_readers(64, 0), 4 * doubling,
              doubling / 4);
  EXPECT_NEAR(period_with_other_readers(1024, 12), period_with_other_readers(64, 12), doubling / 4);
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
  for (cost::Price& price : table.prices) price.area[cost::kGates] *= 2;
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

TEST(Target, ATableThatIsEditedIsReadAgain) {
  cost::Technology table = load_technology("xc7");
  const std::string file = scratch_file("table.yaml", technology_text(table));
  const double before = luts({"target.technology=" + file});
  table.prices[cost::kLut].area[cost::kLuts] *= 2;
  scratch_file("table.yaml", technology_text(table));
  std::filesystem::last_write_time(
      file, std::filesystem::last_write_time(file) + std::chrono::seconds(1));
  EXPECT_GT(luts({"target.technology=" + file}), before);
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
  EXPECT_THAT(with_line("  lut:", ""), AllOf(HasSubstr("t1.yaml:"), HasSubstr("lut")));
  EXPECT_THAT(with_line("lut_inputs:", "lut_inputs: 9"), HasSubstr("lut_inputs"));
  EXPECT_THAT(with_line("  sbox:", "  sbox: [32, 0, 0]"), HasSubstr("needs 4 numbers"));
  EXPECT_THAT(with_line("  sbox:", "  sbox: [32, 0, 0, -1]"), HasSubstr("prices.sbox.3"));
  EXPECT_THAT(with_line("  sbox:", "  sbx: [32, 0, 0, 1]"), HasSubstr("Did you mean"));
  EXPECT_THAT(with_line("  lut_ram_32x6:", "  lut_ram_48x6: [4, 0, 0, 1]"),
              AllOf(HasSubstr("t6.yaml:"), HasSubstr("lut_ram_48x6")));
  EXPECT_THAT(with_line("  register_bit:", "  register_bit: [0, 1, 0, 0]"), HasSubstr("delay"));
  EXPECT_THAT(with_line("columns:", "columns: [luts, luts, brams, ns]"), HasSubstr("twice"));
  EXPECT_THAT(with_line("version:", "version: 3"), HasSubstr("version"));
  EXPECT_THAT(with_line("flow:", ""), HasSubstr("flow"));
}

}  // namespace
}  // namespace aessim::test
