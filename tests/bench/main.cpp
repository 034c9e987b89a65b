// Times aessim beside Verilator and OpenSSL, and prints the tables of docs/speed.md. With --quick
// it leaves Verilator out, and with --search it times only a search and a sweep. It exits with 1 if
// a target is missed.

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <ctime>
#include <map>
#include <nlohmann/json.hpp>

#include "models/cipher/kernels.h"
#include "sim/config/config.h"
#include "sim/terminal/terminal.h"
#include "tests/bench/measure.h"

namespace aessim::bench {
namespace {

constexpr int kRepeats = 3;
constexpr double kBlocksInMebibyte = 65536;
/// Twelve messages: seven of 4 blocks, four of 38 and one of 95.
constexpr double kBlocksInImixMessage = 275.0 / 12;

struct Case {
  std::string name;
  Words design;
  Words workload;
  double blocks;
  std::string mode;
  double times_verilator;
  bool is_preset = false;
  /// For a design that has no Verilog.
  Words peer{};
};

Words joined(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::vector<Case> cases() {
  const Words gibibyte{"workload.size=1GiB"};
  const double blocks = 1024 * kBlocksInMebibyte;
  return {
      {"`iterative`", {"iterative"}, gibibyte, blocks, "ecb", 30, true},
      {"`pipeline`", {"pipeline"}, gibibyte, blocks, "ecb", 30, true},
      {"`parallel`", {"parallel"}, gibibyte, blocks, "ecb", 30, true},
      {"8-bit core", {"cores/8-bit"}, gibibyte, blocks, "ecb", 30},
      {"Loop with 2 blocks interleaved",
       {"iterative", "architecture.interleave=2", "architecture.overlap_io=true"},
       gibibyte,
       blocks,
       "ecb",
       30},
      {"4 pipelined lanes", {"pipeline", "architecture.lanes=4"}, gibibyte, blocks, "ecb", 30},
      {"CBC encryption, `iterative`",
       {"iterative"},
       {"cipher.mode=cbc", "workload.size=64MiB"},
       blocks / 16,
       "cbc",
       3},
      {"CBC encryption, `pipeline`",
       {"pipeline"},
       {"cipher.mode=cbc", "workload.size=64MiB"},
       blocks / 16,
       "cbc",
       3},
      {"GCM on IMIX, `pipeline`",
       {"pipeline"},
       {"cipher.mode=gcm", "workload.size=imix", "workload.messages=1200000"},
       1200000 * kBlocksInImixMessage,
       "gcm",
       10},
      {"`multicore`", {"multicore"}, gibibyte, blocks, "ecb", 30, false, {"pipeline"}},
  };
}

class Benchmark {
 public:
  explicit Benchmark(bool with_verilator) : with_verilator_(with_verilator) {}

  void compare_speeds() {
    print_result(
        fmt::format("Millions of blocks a second of CPU time, best of {}, with the {} kernels.\n\n",
                    kRepeats, active_kernels().name));
    print_result(
        "| Case | aessim | Verilator | Times Verilator (target) | OpenSSL | Times slower (target) "
        "| Peak MiB |\n|---|--:|--:|--:|--:|--:|--:|\n");
    for (const Case& row : cases()) {
      if (with_verilator_ || row.is_preset) compare(row);
    }
  }

  void check_scaling() {
    print_result(
        "\n| Run | Time | Peak MiB | Ten times the work | Peak MiB |\n|---|--:|--:|--:|--:|\n");
    scale("`pipeline`, 256 MiB", {"pipeline", "workload.size=256MiB"}, "workload.size=2560MiB");
    scale("GCM on IMIX at 10 Gb/s, a million messages, 8 keys",
          {"pipeline", "cipher.mode=gcm", "workload.size=imix", "workload.rate=10Gb/s",
           "workload.keys=8", "workload.messages=1000000"},
          "workload.messages=10000000");

    std::vector<double> starts(21);
    for (double& start : starts)
      start = 1000 * measure_aessim({"pipeline", "workload.size=16"}).wall_seconds;
    std::sort(starts.begin(), starts.end());
    const double median = starts[starts.size() / 2];
    print_result(fmt::format(
        "\nA run of one block takes {:.1f} ms of wall time (median of {}; target 10){}.\n", median,
        starts.size(), judge(median < 10)));
  }

  static void time_estimates() {
    constexpr int kEstimates = 200;
    print_result(
        "\nOne estimate of area and clock on xc7, netlist included.\n\n| Preset | Microseconds "
        "|\n|---|--:|\n");
    for (const char* preset : {"8-bit", "iterative", "secworks", "opentitan", "pipeline",
                               "parallel", "tiny_aes", "examples/xts"}) {
      Config config = load_config(preset, {});
      const std::clock_t start = std::clock();
      for (int i = 0; i < kEstimates; ++i) {
        // Another byte for the round constant makes it a new lane each time.
        config.design.key_schedule.rcon_byte = i % 2;
        priced(config);
      }
      print_result(fmt::format(
          "| {} | {:.0f} |\n", preset,
          1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / kEstimates));
    }
  }

  void time_search_and_sweep() {
    constexpr double kLeastRate = 5000;
    const Words search{"explore",
                       "--config=pipeline",
                       "--set=cipher.mode=ctr",
                       "--set=workload.size=16KiB",
                       "--set=target.device=xc7a35t",
                       "--require=throughput_gbps>=10",
                       "--minimize=luts"};
    const std::string rows = AESSIM_BENCH_WORK "-sweep.csv";
    const Words sweep{"sweep", "--config=pipeline", "--set=workload.size=64",
                      "--vary=workload.seed=1..100000", "--out=" + rows};
    const auto counts = nlohmann::json::parse(aessim_output(joined(search, {"--format=json"})));
    const auto priced = counts.at("simulated").get<double>();

    print_result(fmt::format(
        "\nWall time on two threads, best of {}.\n\n| Command | Designs | Of those, timed | Time | "
        "Designs a second (target) | Timed a second | Peak MiB (target) |\n"
        "|---|--:|--:|--:|--:|--:|--:|\n",
        kRepeats));
    for (const auto& [name, command, designs, timed] :
         {std::tuple{"Search", search, priced, priced - counts.at("untimed").get<double>()},
          std::tuple{"Sweep", sweep, 1e5, 1e5}}) {
      const RunCost cost = best_of(joined(command, {"--jobs=2"}), measure_command);
      print_result(fmt::format(
          "| {} | {:.0f} | {:.0f} | {:.2f} s | {:.0f} ({:.0f}){} | {:.0f} | {:.0f} (100){} |\n",
          name, designs, timed, cost.wall_seconds, designs / cost.wall_seconds, kLeastRate,
          judge(designs / cost.wall_seconds >= kLeastRate), timed / cost.wall_seconds,
          cost.peak_mebibytes, judge(cost.peak_mebibytes < 100)));
    }
  }

  [[nodiscard]] bool all_met() const { return all_met_; }

 private:
  const char* judge(bool met) {
    all_met_ = all_met_ && met;
    return met ? "" : " MISSED";
  }

  void compare(const Case& row) {
    const Words& peer = row.peer.empty() ? row.design : row.peer;
    if (with_verilator_ && programs_.count(peer) == 0) programs_[peer] = build_verilated(peer);
    double ours = 0;
    double rtl = 0;
    double native = 0;
    double memory = 0;
    // In turn, so that a slow spell of the machine falls on all three.
    for (int i = 0; i < kRepeats; ++i) {
      const RunCost cost = measure_aessim(joined(row.design, row.workload));
      ours = std::max(ours, row.blocks / cost.cpu_seconds);
      memory = std::max(memory, cost.peak_mebibytes);
      if (with_verilator_)
        rtl = std::max(rtl, measure_verilated(programs_[peer], row.mode == "cbc"));
      native = std::max(native, measure_openssl("aes-128-" + row.mode));
    }
    const std::string against_rtl =
        with_verilator_ ? fmt::format("{:.3f} | {:.1f} ({}){}", rtl / 1e6, ours / rtl,
                                      row.times_verilator, judge(ours / rtl >= row.times_verilator))
                        : " |";
    const std::string native_target =
        row.is_preset ? fmt::format(" (25){}", judge(native / ours <= 25)) : "";
    print_result(fmt::format("| {} | {:.1f} | {} | {:.0f} | {:.1f}{} | {:.0f}{} |\n", row.name,
                             ours / 1e6, against_rtl, native / 1e6, native / ours, native_target,
                             memory, judge(memory < 64)));
  }

  static RunCost best_of(const Words& words, RunCost (*measure)(const Words&) = measure_aessim) {
    RunCost best = measure(words);
    for (int i = 1; i < kRepeats; ++i) {
      const RunCost again = measure(words);
      best.cpu_seconds = std::min(best.cpu_seconds, again.cpu_seconds);
      best.wall_seconds = std::min(best.wall_seconds, again.wall_seconds);
    }
    return best;
  }

  void scale(const std::string& name, const Words& design, const std::string& tenfold) {
    const RunCost small = best_of(design);
    const RunCost large = best_of(joined(design, {tenfold}));
    const double growth = large.cpu_seconds / small.cpu_seconds;
    print_result(fmt::format("| {} | {:.2f} s | {:.0f} | {:.2f} s, {:.1f} times{} | {:.0f}{} |\n",
                             name, small.cpu_seconds, small.peak_mebibytes, large.cpu_seconds,
                             growth, judge(growth < 12), large.peak_mebibytes,
                             judge(large.peak_mebibytes < small.peak_mebibytes + 2)));
  }

  bool with_verilator_;
  bool all_met_ = true;
  std::map<Words, std::string> programs_;
};

}  // namespace
}  // namespace aessim::bench

int main(int argc, char* argv[]) {
  try {
    const std::string_view option = argc == 2 ? argv[1] : "";
    if (argc > 1 && option != "--quick" && option != "--search") {
      throw std::runtime_error("the benchmark takes --quick or --search, or no option");
    }
    aessim::bench::Benchmark benchmark(option.empty());
    if (option != "--search") benchmark.compare_speeds();
    if (option.empty()) benchmark.check_scaling();
    if (option != "--quick") aessim::bench::Benchmark::time_estimates();
    if (option != "--quick") benchmark.time_search_and_sweep();
    return benchmark.all_met() ? 0 : 1;
  } catch (const std::exception& error) {
    aessim::tell(error.what());
    return 2;
  }
}
