#include <fmt/format.h>

#include <filesystem>

#include "models/design/error.h"
#include "models/rtl/core.h"
#include "sim/commands/command.h"
#include "sim/config/config.h"
#include "sim/io/folder.h"
#include "sim/io/output_file.h"
#include "sim/run/simulate.h"
#include "sim/terminal/terminal.h"

namespace aessim {
namespace {

constexpr std::uint64_t kDefaultBenchBlocks = 24;
constexpr std::uint64_t kMostBenchBlocks = 10000;
/// The test bench counts cycles in 32 bits, and allows its stalled passes eight times as long.
constexpr Cycles kMostBenchCycles{100'000'000};

/// Keeps each block as it enters the cipher, and as it leaves.
class BlockRecorder : public Probe {
 public:
  explicit BlockRecorder(rtl::ExpectedRun& run) : run_(run) {}

  void begin(const std::vector<std::string>& /*places*/) override {}
  void taken(const Sighting& where, const Block& value) override {
    if (where.block < run_.inputs.size()) return;
    run_.inputs.push_back(value);
    run_.outputs.push_back(value);
  }
  void transformed(const Sighting& where, Transformation /*unit*/, Direction /*direction*/,
                   const Block& value, const Block* /*round_key*/) override {
    run_.outputs.at(where.block) = value;
  }
  void released(const Sighting& /*where*/) override {}
  void end(Cycles /*cycle*/) override {}

 private:
  rtl::ExpectedRun& run_;
};

/// The block cipher alone: independent blocks under one key, all waiting at cycle 0.
rtl::ExpectedRun simulate_bare_cipher(Design design, std::uint64_t blocks) {
  CipherSpec cipher;
  cipher.direction = design.cipher.cipher_direction();
  cipher.key_bits = design.cipher.key_bits;
  cipher.key.assign(design.cipher.key.begin(), design.cipher.key.begin() + cipher.key_bits / 8);
  design.cipher = cipher;
  WorkloadSpec workload;
  workload.sizes = {{Bytes{blocks * kBlockBytes}}};
  workload.seed = design.workload.seed;
  design.workload = workload;

  rtl::ExpectedRun expected;
  BlockRecorder recorder(expected);
  RunOptions options;
  options.engine = Engine::detailed;
  options.probe = &recorder;
  expected.cycles = simulate(design, options).cycles;
  if (expected.cycles > kMostBenchCycles) {
    throw InputError(
        fmt::format("the test bench would run for {} cycles, and the limit is {}. "
                    "Lower --blocks, or the design's cycle counts.",
                    expected.cycles.count(), kMostBenchCycles.count()));
  }
  return expected;
}

ExitStatus write_rtl(const Arguments& arguments) {
  const std::filesystem::path folder = arguments.required("out");
  const std::uint64_t blocks =
      arguments.number("blocks", 1, kMostBenchBlocks).value_or(kDefaultBenchBlocks);
  const PricedConfig config =
      priced(load_config(arguments.required("config"), arguments.all("set")));
  for (const std::string& warning : config.warnings) warn(warning);

  std::vector<std::pair<std::string, std::string>> files;
  files.emplace_back("aes_core.v", rtl::core_verilog(config.design));
  files.emplace_back(
      "aes_core_tb.v",
      rtl::bench_verilog(config.design, simulate_bare_cipher(config.design, blocks)));

  make_folder(folder);
  std::string written;
  for (const auto& [name, text] : files) {
    write_file((folder / name).string(), text);
    written += (folder / name).string() + "\n";
  }
  print_result(written);
  return ExitStatus::done;
}

}  // namespace

Command rtl_command() {
  return {"rtl",
          "Write a design's block cipher as Verilog, with a self-checking test bench",
          "--config FILE [--set KEY=VALUE]... --out DIR [--blocks N]",
          {kConfigOption,
           kSetOption,
           {"out", "DIR", "The folder for aes_core.v and aes_core_tb.v"},
           {"blocks", "N", "How many blocks the test bench times (default 24)"}},
          {"aessim rtl --config iterative --out rtl",
           "aessim rtl --config pipeline --set architecture.sbox=composite --out rtl"},
          write_rtl};
}

}  // namespace aessim
