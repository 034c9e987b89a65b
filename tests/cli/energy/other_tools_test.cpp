// The gate-level run beside OpenSTA's pricing and Icarus Verilog's transitions.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <iterator>
#include <sstream>

#include "models/circuits/hardware.h"
#include "models/energy/driver.h"
#include "sim/flows/gates/gate_simulator.h"
#include "sim/flows/synth/synthesis.h"
#include "tests/support/open_libraries.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace aessim::test {
namespace {

/// Notes what a driver does, as the statements of a test bench.
class RecordedPorts final : public energy::Ports {
 public:
  explicit RecordedPorts(Ports& cells) : cells_(cells) {}

  Port port(std::string_view name) override {
    const Port found = cells_.port(name);
    if (found.bits > 0) names_[found.number] = name;
    return found;
  }
  void set(Port input, std::uint64_t value, int lowest, int count) override {
    cells_.set(input, value, lowest, count);
    statements +=
        fmt::format("{}[{} +: {}] = 64'h{:x};\n", names_[input.number], lowest, count, value);
  }
  bool is_high(Port output, int bit) override { return cells_.is_high(output, bit); }
  void tick() override {
    cells_.tick();
    statements += "#20 clk = 0; #20 clk = 1; #0.15;\n";
  }

  std::string statements;

 private:
  Ports& cells_;
  std::map<std::size_t, std::string> names_;
};

/// The smallest core, synthesised, with a block through it and then two more that are counted.
struct SimulatedCore {
  explicit SimulatedCore(const LibertyFiles& library)
      : config(load_config("smallest-asic", {})),
        folder(synthesize_modules(liberty_flow(library),
                                  circuits::build_hardware(config.design, {false}).modules(),
                                  {scratch_path("run"), true}, monitor)
                   .folder),
        models(folder / kLibertyFile),
        netlist(gates::read_cell_netlist(folder / kNetlistFile, models)),
        cells(netlist, models.volts().value()) {
    const std::unique_ptr<energy::Driver> driver = energy::core_driver(config.design, recorded);
    driver->reset();
    driver->send({});
    driver->finish();
    const Cycles start = driver->clocked();
    cells.restart();
    recorded.statements += "count = 0;\n";
    for (const std::uint64_t key : {1, 2}) driver->send({key});
    driver->finish();
    cycles = (driver->clocked() - start).real();
  }

  /// A pin's transitions in a cycle.
  [[nodiscard]] double activity(std::size_t cell, std::size_t pin) const {
    return static_cast<double>(cells.transitions()[netlist.cells[cell].nets[pin]]) / cycles;
  }

  /// Its cells, with the nets n0, n1 and so on.
  [[nodiscard]] std::string instances() const {
    std::string text;
    for (std::size_t number = 0; number < netlist.cells.size(); ++number) {
      const gates::CellNetlist::Cell& cell = netlist.cells[number];
      std::string pins;
      for (std::size_t pin = 0; pin < cell.nets.size(); ++pin)
        pins +=
            fmt::format("{}.{}(n{})", pin == 0 ? "" : ", ", cell.model->pins[pin], cell.nets[pin]);
      text += fmt::format("{} c{} ({});\n", cell.model->name, number, pins);
    }
    return text;
  }

  Monitor monitor;
  Config config;
  std::filesystem::path folder;
  gates::CellModels models;
  gates::CellNetlist netlist;
  gates::GateSimulator cells;
  RecordedPorts recorded{cells};
  double cycles = 0;
};

struct Watts {
  double internal = 0;
  double switching = 0;
  double leakage = 0;
  double internal_once = 0;
};

constexpr double kStaPeriodNs = 20;

/// OpenSTA 2.0.17 charges both a rise and a fall for every transition, and its weights for a pin's
/// tables, or for a cell's states, need not add up to 1. This takes its own look-ups, from its log,
/// and counts each transition and each state once. It leaves out those for a low clock, as data
/// settles here while the clock is high.
void count_once(const SimulatedCore& core, const std::string& log, Watts& watts) {
  std::map<std::tuple<std::size_t, std::size_t, std::string>, std::pair<double, double>>
      joules_and_weights;
  std::map<std::size_t, std::map<std::string, double>> leakages;
  std::pair<std::size_t, std::size_t> pin;
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream stream(line.substr(0, line.find(" pg_pin")));
    const std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
    if (words.size() == 4 && words[1] == "internal") {
      const std::size_t cell = std::stoul(words[2].substr(1));
      const std::vector<std::string>& names = core.netlist.cells[cell].model->pins;
      pin = {cell, std::find(names.begin(), names.end(), words[2].substr(words[2].find('/') + 1)) -
                       names.begin()};
    } else if (words.size() > 8 && words[2] == "->" && line.find("!CLK") == std::string::npos) {
      auto& [joules, weights] = joules_and_weights[{pin.first, pin.second, words.back()}];
      joules += std::stod(words.end()[-3]) / 2;
      weights += std::stod(words.end()[-4]);
    } else if (words.size() == 7 && words[1] == "leakage") {
      leakages[pin.first][words[3]] += std::stod(words[4]);
    }
  }
  for (const auto& [each, sums] : joules_and_weights) {
    const auto& [cell, number, supply] = each;
    if (sums.second > 0)
      watts.internal_once +=
          sums.first / sums.second * core.activity(cell, number) * 1e9 / kStaPeriodNs;
  }
  if (contents(core.folder / kLibertyFile).find("\ncell_leakage_power") != std::string::npos)
    return;
  watts.leakage = 0;
  for (const auto& [cell, states] : leakages) {
    for (const auto& [state, each] : states)
      watts.leakage += each / static_cast<double>(states.size());
  }
}

Watts by_opensta(const SimulatedCore& core) {
  const std::string library = contents(core.folder / kLibertyFile);
  std::string inputs;
  std::string script = fmt::format(
      "read_liberty plain.lib\nread_verilog top.v\nlink_design top\ncreate_clock -period {} "
      "n{}\n",
      kStaPeriodNs / LibertyUnits(parse_liberty(library, "")).nanoseconds,
      core.netlist.inputs.at("clk").front());
  for (const auto& [name, nets] : core.netlist.inputs) {
    for (const gates::NetId net : nets) {
      inputs += fmt::format("{}n{}", inputs.empty() ? "" : ", ", net);
      if (name != "clk") script += fmt::format("set_input_delay -clock [all_clocks] 0 n{}\n", net);
    }
  }
  // OpenSTA 2.0.17 overwrites any activity that is set on a pin, so each cell is asked on its own.
  script += "sta::set_debug power 2\n";
  for (std::size_t number = 0; number < core.netlist.cells.size(); ++number) {
    script += fmt::format(
        "set_power_activity -global -activity {} -duty 0.5\nreport_power -instances c{} -digits "
        "6\n",
        std::max(core.activity(number, core.netlist.cells[number].model->inputs), 1e-6), number);
  }
  scratch_file("top.v", fmt::format("module top({0});\ninput {0};\n{1}endmodule\n", inputs,
                                    core.instances()));
  scratch_file("power.tcl", script);
  // OpenSTA would add wires, and take the largest of a pin's capacitances. It skips the tables of a
  // supply at 0 V, and those that name no supply unless the library has default conditions.
  scratch_file("plain.sed", R"sed(/(rise|fall)_capacitance|default_wire_load/d
s/(voltage_map \(VSS), 0\)/\1, 0.001)/
/^operating_conditions\(/{h; s/.*\((.*)\).*/default_operating_conditions : \1;/; x}
/^input_voltage\(/{x; G}
)sed");
  const Outcome outcome =
      shell(fmt::format("sed -Ef plain.sed '{}' > plain.lib && sta -no_splash -exit power.tcl",
                        (core.folder / kLibertyFile).string()));
  Watts sum;
  std::istringstream report(outcome.out);
  for (std::string line; std::getline(report, line);) {
    Watts each;
    if (!(std::istringstream(line) >> each.internal >> each.switching >> each.leakage)) continue;
    sum = {sum.internal + each.internal, sum.switching + each.switching,
           sum.leakage + each.leakage};
  }
  count_once(core, outcome.err, sum);
  return sum;
}

/// OpenSTA charges a net to its driver, and so leaves out the input ports and the clock.
Watts by_our_run(const SimulatedCore& core) {
  const double volts = core.models.volts().value();
  const double watts_a_picojoule = 1e-3 / (core.cycles * kStaPeriodNs);
  Watts watts{core.cells.energy().total() * watts_a_picojoule, 0,
              1e-9 * core.cells.leakage_nanowatts()};
  for (std::size_t net = 0; net < core.netlist.nets; ++net) {
    const gates::NetFigures& figures = core.cells.nets()[net];
    const double switching = watts_a_picojoule * figures.picofarads * volts * volts / 2 *
                             static_cast<double>(core.cells.transitions()[net]);
    watts.internal -= switching;
    if (figures.driver) watts.switching += switching;
  }
  return watts;
}

class OpenLibrary : public ::testing::TestWithParam<std::string> {};

TEST_P(OpenLibrary, AGateRunIsPricedAsOpenStaPricesTheSameActivity) {
  const LibertyFiles library = open_library(GetParam());
  if (!can_synthesise(library))
    GTEST_SKIP() << "needs yosys, opensta and the cells of " << GetParam();
  const SimulatedCore core(library);
  const Watts ours = by_our_run(core);
  const Watts theirs = by_opensta(core);
  fmt::print(
      "ours over OpenSTA's: switching {:.3f}, internal {:.3f} ({:.3f} as it reports it), "
      "leakage {:.3f}\n",
      ours.switching / theirs.switching, ours.internal / theirs.internal_once,
      ours.internal / theirs.internal, ours.leakage / theirs.leakage);
  EXPECT_NEAR(ours.switching / theirs.switching, 1, 0.03);
  EXPECT_NEAR(ours.internal / theirs.internal_once, 1, 0.05);
  EXPECT_NEAR(ours.leakage / theirs.leakage, 1, 0.001);
}

INSTANTIATE_TEST_SUITE_P(Each, OpenLibrary,
                         ::testing::Values("osu018", "sg13g2", "sky130hd", "gf180", "asap7"),
                         [](const auto& each) { return each.param; });

TEST(GateRun, HasTheTransitionsThatIcarusFinds) {
  const std::filesystem::path cells = "/usr/share/qflow/tech/osu018/osu018_stdcells.v";
  const LibertyFiles library = open_library("osu018");
  if (!can_synthesise(library) || !has_tool("iverilog") || !std::filesystem::exists(cells))
    GTEST_SKIP() << "needs yosys, opensta, iverilog and qflow-tech-osu018";
  const SimulatedCore core(library);
  std::string bench = "`timescale 1ns/1ps\nmodule top;\ninteger count = 0;\n";
  double ours = 0;
  for (std::size_t net = 0; net < core.netlist.nets; ++net) {
    bench += fmt::format("wire n{};\n", net);
    if (!core.cells.nets()[net].driver) continue;
    bench += fmt::format("always @(n{}) count = count + 1;\n", net);
    ours += static_cast<double>(core.cells.transitions()[net]);
  }
  for (const auto& [name, nets] : core.netlist.inputs) {
    bench += fmt::format("reg [{}:0] {} = 0;\n", nets.size() - 1, name);
    for (std::size_t bit = 0; bit < nets.size(); ++bit)
      bench += fmt::format("assign n{} = {}[{}];\n", nets[bit], name, bit);
  }
  scratch_file("bench.v",
               fmt::format("{}{}initial begin\n{}$display(count);\n$finish;\nend\nendmodule\n",
                           bench, core.instances(), core.recorded.statements));
  const Outcome outcome = shell(fmt::format(
      "iverilog -gspecify -s top -o bench bench.v {} 2>/dev/null && vvp -n bench", cells.string()));
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  fmt::print("ours over Icarus's transitions: {:.3f}\n", ours / std::stod(outcome.out));
  // The Verilog models have one delay for each path, whatever the load.
  EXPECT_NEAR(ours / std::stod(outcome.out), 1, 0.1);
}

}  // namespace
}  // namespace aessim::test
