// The flows under the real tools, on libraries and RTL as their users have them.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "models/circuits/hardware.h"
#include "models/design/error.h"
#include "sim/flows/characterize/energy_measurements.h"
#include "sim/flows/gates/cell_netlist.h"
#include "sim/flows/synth/comparison.h"
#include "tests/support/open_libraries.h"

namespace aessim::test {
namespace {

using testing::HasSubstr;

/// MixColumns between registers.
Specimen small_rig() {
  const std::vector<Specimen> rigs = energy_rigs();
  return *std::find_if(rigs.begin(), rigs.end(),
                       [](const Specimen& rig) { return rig.name == "mix_column"; });
}

struct Figures {
  explicit Figures(const LibertyFiles& files) {
    const Flow flow = liberty_flow(files);
    const Specimen rig = small_rig();
    const Measurement measured = synthesize(flow, *rig.tops.front());
    area = measured.area[cost::kGates].value();
    period = measured.period_ns.value();
    EnergyMeasurements runs;
    runs.measure(flow, rig);
    energy = runs.at(flow, rig).energy.total();
  }

  double area = 0;
  double period = 0;
  double energy = 0;
};

class OsuCells : public testing::Test {
 protected:
  void SetUp() override {
    if (!can_synthesise(plain_)) GTEST_SKIP() << "needs yosys, opensta and the osu018 cells";
  }

  /// The library after a line of shell, which reads it from standard input.
  LibertyFiles through(const std::string& filter, const std::string& name) {
    EXPECT_EQ(shell(fmt::format("({}) < '{}' > {}", filter, plain_.names(), name)).status, 0);
    EXPECT_NE(contents(scratch_path(name)), contents(plain_.names()));
    return {{scratch_path(name)}};
  }

  const LibertyFiles plain_ = open_library("osu018");
};

TEST_F(OsuCells, HoweverALibraryIsWrittenItGivesTheSameFigures) {
  const Figures plain(plain_);
  // The second file's templates have the first's names, and other meanings.
  const LibertyFiles split{
      {through("sed -n '/^cell (INVX1)/q; p'; echo }", "a.lib").paths.front(),
       through("awk '/^cell /{ on = on || /INVX1/; cells = 1 } on || !cells' | sed "
               "'s/_5x5/_swap/; s/_6x6/_5x5/; s/_swap/_6x6/' | gzip",
               "b.lib.gz")
           .paths.front()}};
  for (const LibertyFiles& files :
       {through("gzip", "zipped.lib.gz"), split,
        through(R"(sed 's/^cell (.*) {/& dont_use : false;/')", "used.lib"),
        through(R"re(sed -E '/(function|clear|preset|when) :/s/"//g')re", "unquoted.lib"),
        through(R"(sed -E 's,([0-9]);$,\1/* a; b */;\r,')", "comments.lib")}) {
    const Figures figures(files);
    EXPECT_EQ(figures.area, plain.area) << files.names();
    EXPECT_EQ(figures.period, plain.period) << files.names();
    EXPECT_EQ(figures.energy, plain.energy) << files.names();
  }
}

TEST_F(OsuCells, APinsCapacitanceMayBeGivenInAnyWay) {
  const Figures plain(plain_);
  const Figures by_edge(through(R"(sed '/^\s*capacitance :/d')", "edges.lib"));
  EXPECT_EQ(by_edge.area, plain.area);
  EXPECT_NEAR(by_edge.energy / plain.energy, 1, 0.05);

  const std::string without = R"(sed -E '/^\s*(rise_|fall_)?capacitance :/d; )";
  const Figures on_each(
      through(without + "s/direction : input;/& capacitance : 0.02;/'", "each.lib"));
  const Figures by_default(
      through(without + "s/nom_voltage/default_input_pin_cap : 0.02; &/'", "default.lib"));
  EXPECT_EQ(by_default.area, on_each.area);
  EXPECT_EQ(by_default.period, on_each.period);
  EXPECT_EQ(by_default.energy, on_each.energy);
}

TEST_F(OsuCells, SynthWorksUnderAnyFolderAndLeavesNothingBehind) {
  const Outcome outcome = shell(R"sh(set -e; odd="it's a;b \"c\" \$d [e]"; mkdir "$odd" "$odd.tmp"
    export TMPDIR="$PWD/$odd.tmp"; cd "$odd"
    "$AESSIM" synth --config smallest-asic --set workload.size=16 --out "$odd" --format json
    rmdir "$TMPDIR")sh");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const nlohmann::json both = nlohmann::json::parse(outcome.out);
  for (const char* field : {"gate_equivalents", "energy_pj_per_bit"})
    EXPECT_NEAR(both["estimate"][field].get<double>() / both["measured"][field].get<double>(), 1,
                0.25);
}

class WholeLibrary : public testing::TestWithParam<std::string> {};

/// With no cell left out, as a user would first try it.
TEST_P(WholeLibrary, MapsAndTimesAndRuns) {
  const LibertyFiles files{open_library(GetParam()).paths};
  if (!can_synthesise(files))
    GTEST_SKIP() << "needs yosys, opensta and the cells of " << GetParam();
  const Figures figures(files);
  // It has 64 flip-flops and about 100 XORs.
  EXPECT_THAT(figures.area, testing::AllOf(testing::Gt(300), testing::Lt(1200)));
  EXPECT_GT(figures.energy, 0);
}

INSTANTIATE_TEST_SUITE_P(Each, WholeLibrary, testing::Values("sky130hd", "gf180", "asap7"),
                         [](const auto& each) { return each.param; });

/// It would be free in a family whose Yosys keeps it in flip-flops, if it had a row of its own.
TEST(ShippedTables, NoShiftRegisterIsFree) {
  for (const Flow& flow : flows()) {
    if (flow.lut_inputs == 0) continue;
    const nlohmann::json core =
        result_of("smallest-fpga", {"target.device=null", "target.technology=" + flow.technology});
    // The state and the key are 256 bits, of which a LUT can hold 16.
    EXPECT_GE(core["ffs"].get<int>() + 16 * core["luts_as_memory"].get<int>(), 256)
        << flow.technology;
  }
}

/// 24 flip-flops, in a module that has our own top's name, with a clock of another name.
UserRtl users_rtl() {
  scratch_file("my rtl/width.vh", "`define WIDTH 12\n");
  return {{scratch_file("my rtl/it's;top.sv", R"(`include "width.vh"
module mine(input logic clock_i, rst_n, input logic [`WIDTH-1:0] a, output logic [`WIDTH-1:0] y);
  logic [`WIDTH-1:0] m;
  aes_core #(`WIDTH) first(clock_i, rst_n, a, m), second(clock_i, rst_n, m, y);
endmodule
)"),
           scratch_file("my rtl/stage.v", R"(
module aes_core #(parameter N = 1) (input c, n, input [N-1:0] d, output reg [N-1:0] q);
  always @(posedge c or negedge n) if (!n) q <= 0; else q <= q * d + d;
endmodule
)")}};
}

nlohmann::json compared(const std::string& setting, const UserRtl& rtl) {
  Monitor quiet;
  const PricedConfig config = priced(load_config("8-bit", {setting}));
  return nlohmann::json::parse(
      comparison_json(compare_with_synthesis(config, {scratch_path("out")}, quiet, rtl)));
}

TEST(UsersRtl, IsMeasuredBesideTheConfigsEstimateInEachKindOfFlow) {
  if (!can_synthesise(open_library("osu018")) || !has_tool("nextpnr-ice40"))
    GTEST_SKIP() << "needs yosys, nextpnr-ice40, opensta and the osu018 cells";
  const UserRtl rtl = users_rtl();
  for (const std::string target : {"target.technology=osu018", "target.device=ice40hx1k"}) {
    const nlohmann::json both = compared(target, rtl);
    EXPECT_EQ(both["estimate"]["fmax_mhz"], result_of("8-bit", {target})["fmax_mhz"]);
    EXPECT_EQ(both["measured"]["top"], "mine");
    EXPECT_GT(both["measured"]["fmax_mhz"], 20);
    if (both["measured"]["ffs"].is_null()) continue;
    EXPECT_EQ(both["measured"]["ffs"], 24);
    EXPECT_EQ(both["measured"]["fits"], true);
  }
  scratch_file("my rtl/width.vh", "`define WIDTH 4\n");
  EXPECT_EQ(compared("target.device=ice40hx1k", rtl)["measured"]["ffs"], 8);
  EXPECT_EQ(compared("target.device=ice40hx1k", {rtl.files, "aes_core"})["measured"]["top"],
            "aes_core");
}

/// One flip-flop drives 200 modules, and another 200 flip-flops. Some ports only pass a net on.
constexpr const char* kWideRtl = R"(
(* keep_hierarchy *) module part(input s, a, b, tie, output y, same, zero);
  assign y = s ? a : b & tie, same = a, zero = 0;
endmodule
module wide(input clk, s, input [199:0] a, output reg [199:0] y, copies, output [2:0] \odd.name );
  reg select, shared;
  wire [199:0] chosen, same, zero;
  part each[199:0] (select, a, y, 1'b1, chosen, same, zero);
  genvar i;
  for (i = 0; i < 200; i = i + 1) (* keep *) always @(posedge clk) copies[i] <= shared;
  always @(posedge clk) {select, shared, y} <= {s, select, chosen};
  assign \odd.name = {same[7], zero[3], select};
endmodule
)";

TEST_F(OsuCells, EveryNetIsBufferedAndTheLogicIsUnchanged) {
  compared("target.technology=osu018", {{scratch_file("wide.v", kWideRtl)}});
  gates::CellModels models(scratch_path("out/cells.lib"));
  const gates::CellNetlist netlist =
      gates::read_cell_netlist(scratch_path("out/mapped.json"), models);
  std::vector<int> loads(netlist.nets);
  for (const gates::CellNetlist::Cell& cell : netlist.cells) {
    for (std::size_t pin = 0; pin < cell.model->inputs; ++pin) ++loads[cell.nets[pin]];
  }
  for (const gates::NetId free : {gates::kHighNet, netlist.inputs.at("clk").front()}) {
    EXPECT_GE(loads[free], 200);
    loads[free] = 0;
  }
  EXPECT_LE(*std::max_element(loads.begin(), loads.end()), 8);

  for (const char* mapped : {"read_verilog out/mapped.v", "read_json out/mapped.json"}) {
    const Outcome proof = shell(fmt::format(
        "yosys -q -p 'read_verilog wide.v; rename wide gold; read_liberty out/cells.lib; {}; proc; "
        "setattr -mod -unset keep_hierarchy; miter -equiv -flatten -make_assert gold wide both; "
        "hierarchy -top both; flatten; sat -verify -prove-asserts -set-init-zero -seq 4 both'",
        mapped));
    EXPECT_EQ(proof.status, 0) << proof.out << proof.err;
  }
}

TEST_F(OsuCells, AnExportedCoreWithClockGatesIsTimedAsOurOwn) {
  const std::string config =
      "--config smallest-asic --set architecture.clock_gating=true --set workload.size=16";
  const auto clock_of = [&](const char* more) {
    const Outcome outcome =
        shell(fmt::format("\"$AESSIM\" synth {} --format json {}", config, more));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return nlohmann::json::parse(outcome.out)["measured"]["fmax_mhz"].get<double>();
  };
  ASSERT_EQ(shell("\"$AESSIM\" rtl --out rtl " + config).status, 0);
  EXPECT_NEAR(clock_of("--out users --verilog rtl/aes_core.v") / clock_of("--out own"), 1, 0.05);
}

TEST(UsersRtl, ThatCannotBeMeasuredIsRefusedWithTheReason) {
  if (!can_synthesise(open_library("osu018")))
    GTEST_SKIP() << "needs yosys, opensta and the osu018 cells";
  const auto file = [](const char* name, const char* text) {
    return UserRtl{{scratch_file(name, text)}};
  };
  auto module_with = [number = 0](const char* body) mutable {
    return UserRtl{
        {scratch_file(fmt::format("clocked{}.v", ++number),
                      fmt::format("module a(input clk, d, output reg y); {} endmodule\n", body))}};
  };
  for (const auto& [rtl, reason] : std::vector<std::pair<UserRtl, std::string>>{
           {{{scratch_path("gone.v")}}, "gone.v"},
           {{{}, "mine"}, "no Verilog file"},
           {{users_rtl().files, "other"}, "other"},
           {{users_rtl().files, "mine; shell"}, "only letters"},
           {{{users_rtl().files.front()}}, "aes_core"},
           {file("bad.v", "module a(input b);\nwire = ;\nendmodule\n"), "bad.v:2"},
           {file("empty.v", ""), "no top module"},
           {file("wires.v", "module a(input b, output c); assign c = ~b; endmodule\n"),
            "has no clock"},
           {file("ring.v",
                 "module a(input clk, d, output reg y); wire p, q = ~(p & d); assign p = q ^ y;\n"
                 "always @(posedge clk) y <= q; endmodule\n"),
            "loop"},
           {module_with("always @(negedge clk) y <= d;"), "falling edge"},
           {module_with("wire n = ~clk; always @(posedge n) y <= d;"), "falling edge"},
           {module_with("always @(posedge clk) y <= clk & d;"), "used as data"},
           {module_with("reg h; always @(posedge clk) h <= ~h; always @(posedge h) y <= d;"),
            "made inside"},
           {module_with("reg l; always @* if (clk) l = d; always @(posedge clk) y <= ~l;"),
            "latches"},
           {file("pad.v",
                 "module a(input clk, inout d, output reg y); always @(posedge clk) y <= d; "
                 "endmodule\n"),
            "inout"},
           {file("box.v",
                 "(* blackbox *) module sram(input d, output q); endmodule\n"
                 "module a(input clk, d, output reg y); wire q; sram m(d, q);\n"
                 "always @(posedge clk) y <= q; endmodule\n"),
            "no cell for the design's sram"}}) {
    EXPECT_THAT([&given = rtl] { compared("target.technology=osu018", given); },
                testing::ThrowsMessage<InputError>(HasSubstr(reason)));
  }
}

}  // namespace
}  // namespace aessim::test
