#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace aessim::test {
namespace {

/// Installs the build, moves the installation, and builds a copy of the $example against it.
constexpr const char* kBuildExample = R"sh(
set -e
build=$(dirname "$AESSIM")
cached() { sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"; }
cmake --install "$build" --prefix "$PWD/first"
mv first 'moved prefix'
cp -r "moved prefix/share/doc/aessim/examples/$example" source
cmake -S source -B example -G "$(cached CMAKE_GENERATOR)" -DCMAKE_PREFIX_PATH="$PWD/moved prefix" \
  -DCMAKE_CXX_COMPILER="$(cached CMAKE_CXX_COMPILER)" \
  -DCMAKE_CXX_FLAGS="$(cached CMAKE_CXX_FLAGS) -Wall -Wextra -Wconversion -Werror"
cmake --build example
)sh";

struct ComparisonRow {
  std::uint64_t bytes = 0;
  std::uint64_t cipher = 0;
  std::uint64_t pio = 0;
  std::uint64_t dma = 0;
};

std::vector<ComparisonRow> rows_of(const std::string& table) {
  std::istringstream text(table.substr(table.find("DMA") + 3));
  std::vector<ComparisonRow> rows;
  for (ComparisonRow row; text >> row.bytes >> row.cipher >> row.pio >> row.dma;)
    rows.push_back(row);
  return rows;
}

std::string example_output(const std::string& arguments) {
  const Outcome outcome =
      shell("SYSTEMC_DISABLE_COPYRIGHT_MESSAGE=1 example/platform " + arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return outcome.out;
}

TEST(Package, BuildsTheExampleWhichGivesTheSameCyclesAtEachResolution) {
  const Outcome built = shell(std::string("example=platform") + kBuildExample);
  ASSERT_EQ(built.status, 0) << built.out << built.err;

  for (const std::string config : {"pipeline", "iterative", "secworks", "multicore"}) {
    for (const std::string clock : {"100MHz", "3GHz", "322.265625MHz"}) {
      const std::string arguments = std::string(config).append(" architecture.clock=") + clock;
      const std::string table = example_output(arguments);
      EXPECT_EQ(example_output("--fs " + arguments), table) << arguments;
      const std::vector<ComparisonRow> rows = rows_of(table);
      ASSERT_EQ(rows.size(), 6U) << table;
      const ComparisonRow& last = rows.back();
      EXPECT_EQ(last.cipher,
                result_of(config, {"cipher.mode=ctr", "architecture.clock=" + clock,
                                   "workload.size=" + std::to_string(last.bytes)})["cycles"]);
      EXPECT_LT(last.cipher, last.dma);
      EXPECT_LT(last.dma, last.pio);
    }
  }
  EXPECT_NE(contents(source_folder() / "docs/peripheral.md").find(example_output("")),
            std::string::npos);

  // Presets come from the installation, and not from the checkout.
  shell("echo 'extends: iterative' >'moved prefix/share/aessim/configs/installed-only.yaml'");
  EXPECT_EQ(example_output("installed-only"), example_output("iterative"));
  EXPECT_EQ(shell("ls 'moved prefix/include/aessim'").out,
            "api.h\nload_design.h\nperipheral.h\nregisters.h\n");
}

TEST(Package, BuildsTheLibrarysExampleWithoutSystemC) {
  const Outcome built = shell(std::string("example=library") + kBuildExample);
  ASSERT_EQ(built.status, 0) << built.out << built.err;
  EXPECT_EQ(shell("ldd example/study").out.find("systemc"), std::string::npos);

  shell("echo 'extends: iterative' >'moved prefix/share/aessim/configs/installed-only.yaml'");
  const Outcome studied = shell("example/study installed-only");
  EXPECT_EQ(studied.err, "");
  const auto cycles = result_of("iterative", {"cipher.mode=ctr", "workload.size=16KiB"})["cycles"];
  EXPECT_EQ(studied.out.substr(0, studied.out.find('\n')), cycles.dump() + " cycles");
  EXPECT_NE(studied.out.find("\n4 lanes: "), std::string::npos) << studied.out;
  EXPECT_NE(contents(scratch_path("aes_core.v")).find("module aes_core"), std::string::npos);
}

}  // namespace
}  // namespace aessim::test
