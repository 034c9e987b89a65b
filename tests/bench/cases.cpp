#include "tests/bench/cases.h"

#include <fmt/format.h>

namespace aessim::bench {
namespace {

/// One long message in ECB, for which the bare core is all the Verilog that is needed.
Case core_case(std::string name, const Words& design) {
  return {std::move(name), joined(design, {"workload.size=2GiB"}), design};
}

Case preset_case(const std::string& preset) {
  Case row = core_case("`" + preset + "`", {preset});
  row.most_times_openssl = 4;
  row.is_preset = true;
  return row;
}

/// Verilator repeats a few of the same messages.
Case mode_case(const std::string& name, const std::string& preset, const std::string& mode,
               const std::string& size, int messages) {
  Words design{preset, "cipher.mode=" + mode, "workload.size=" + size};
  // It takes the same cycles as the schoolbook multiplier, and Verilator runs it far faster.
  if (mode == "gcm") design.emplace_back("architecture.ghash.multiplier=karatsuba");
  return {fmt::format("{}, `{}`", name, preset),
          joined(design, {fmt::format("workload.messages={}", messages)}),
          joined(design,
                 {kAsEngine, size == "imix" ? "workload.messages=240" : "workload.messages=4"})};
}

Case with_targets(Case row, double least_times_verilator, double most_times_openssl) {
  row.least_times_verilator = least_times_verilator;
  row.most_times_openssl = most_times_openssl;
  return row;
}

}  // namespace

std::vector<Case> cases() {
  constexpr int kIndependent = 1 << 16;
  constexpr int kChained = 1 << 14;
  constexpr int kImix = 1'200'000;
  Case multicore = core_case("`multicore`", {"multicore"});
  multicore.peer = {"pipeline"};
  return {
      preset_case("iterative"),
      preset_case("pipeline"),
      preset_case("parallel"),
      core_case("8-bit core", {"cores/8-bit"}),
      core_case("Loop with 2 blocks interleaved",
                {"iterative", "architecture.interleave=2", "architecture.overlap_io=true"}),
      core_case("4 pipelined lanes", {"pipeline", "architecture.lanes=4"}),
      multicore,
      mode_case("ECB", "pipeline", "ecb", "16KiB", kIndependent),
      mode_case("CTR", "pipeline", "ctr", "16KiB", kIndependent),
      mode_case("XTS", "pipeline", "xts", "16KiB", kIndependent),
      mode_case("GCM", "pipeline", "gcm", "16KiB", kIndependent),
      with_targets(mode_case("GCM on IMIX", "pipeline", "gcm", "imix", kImix), 100, 10),
      with_targets(mode_case("CBC encryption", "iterative", "cbc", "16KiB", kChained), 50, 10),
      with_targets(mode_case("CBC encryption", "pipeline", "cbc", "16KiB", kChained), 50, 10),
      with_targets(mode_case("CBC encryption on IMIX", "iterative", "cbc", "imix", kImix), 50, 10),
      mode_case("CFB encryption", "iterative", "cfb", "16KiB", kChained),
      mode_case("OFB", "iterative", "ofb", "16KiB", kChained),
      mode_case("CMAC", "iterative", "cmac", "16KiB", kChained),
      mode_case("CCM", "iterative", "ccm", "16KiB", kChained / 2),
  };
}

}  // namespace aessim::bench
