#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "sim/cpu/fit/quantile.h"
#include "sim/formats/csv/csv.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace aessim::test {
namespace {

using Row = std::map<std::string, std::string>;

class Reproduce : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!has_tool("gnuplot")) GTEST_SKIP() << "needs gnuplot";
  }

  /// Runs one paper, or all of them.
  void run(const std::string& paper) {
    const Outcome outcome = shell("$AESSIM reproduce " + paper + " --out out");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    summary_ = outcome.out;
    const CsvTable table = read_csv(scratch_path("out/results.csv"));
    rows_.resize(table.rows());
    for (std::size_t row = 0; row < table.rows(); ++row) {
      for (const std::string& heading : table.header())
        rows_[row][heading] = table.text(row, table.column(heading));
    }
  }

  std::string cell(const std::string& heading, const std::string& quantity,
                   const std::string& source = "") {
    for (Row& row : rows_) {
      if (row["quantity"] == quantity && (source.empty() || row["source"] == source))
        return row[heading];
    }
    return "no such row";
  }

  std::string ours(const std::string& quantity) { return cell("ours", quantity); }

  /// How many reproducible rows of these sources are exact. Any other fails the test.
  int exact_rows(const std::string& source_start) {
    int count = 0;
    for (Row& row : rows_) {
      if (row["source"].rfind(source_start, 0) != 0 || row["label"] == "not reproducible") continue;
      EXPECT_EQ(row["ours"], row["published"]) << row["quantity"];
      ++count;
    }
    return count;
  }

  /// For each table and direction.
  void expect_close_fits(std::size_t tables, std::size_t held_out_rows) {
    std::map<std::string, std::vector<double>> errors;
    std::size_t count = 0;
    for (Row& row : rows_) {
      if (row["label"] != "fitted" || row["unit"] != "ms") continue;
      errors[row["source"] + row["quantity"].substr(0, 7)].push_back(
          std::abs(std::stod(row["ours"]) / std::stod(row["published"]) - 1));
      ++count;
    }
    EXPECT_EQ(errors.size(), tables);
    EXPECT_EQ(count, held_out_rows);
    for (const auto& [table, misses] : errors) EXPECT_LE(median(misses), 0.15) << table;
  }

  std::vector<Row> rows_;
  std::string summary_;
};

TEST_F(Reproduce, NabilsCyclesAndCiphertextAreExact) {
  run("nabil");
  EXPECT_EQ(ours("traditional: one block"), "26");
  EXPECT_EQ(ours("pipelined: one block"), "12");
  EXPECT_EQ(ours("parallel: one block"), "2");
  EXPECT_EQ(ours("parallel: cost of a byte, steady state"), "0.0625");
  EXPECT_EQ(exact_rows("figure"), 4);
  EXPECT_EQ(exact_rows("section 4"), 3);
  EXPECT_EQ(exact_rows("table 1"), 2);
  EXPECT_GT(std::stod(ours("pipelined: clock")), 3 * std::stod(ours("parallel: clock")));
}

TEST_F(Reproduce, KumarsRoundKeysAreExactAndTheClocksAreClose) {
  run("kumar");
  EXPECT_EQ(exact_rows("figure"), 20);
  EXPECT_EQ(ours("forked: round key 10"), "51c688f752bff3cfe106a8d560f89ddd");
  EXPECT_EQ(ours("standard: expansion, a word a cycle"), "40");
  EXPECT_EQ(ours("first_word_fork_join: expansion, a word a cycle"), "8");
  EXPECT_EQ(ours("standard: key bits that meet no S-box"), "0");
  EXPECT_EQ(ours("first_word: key bits that meet no S-box"), "96");
  EXPECT_LT(std::stod(ours("fork_join: mean change in round keys 1 to 10")),
            std::stod(ours("standard: mean change in round keys 1 to 10")));
  for (const char* mended : {"existing: round key 7", "forked: round key 10"})
    EXPECT_EQ(cell("label", mended), "assumed");
  // Table 3. A table S-box that is left whole takes twice these periods.
  for (const auto& [design, published] : {std::pair{"pipeline-4", 2.74},
                                          {"pipeline-6", 2.33},
                                          {"sub-pipeline-6", 2.37},
                                          {"proposed", 2.28}})
    EXPECT_NEAR(std::stod(ours(design + std::string(": clock period"))) / published, 1, 0.20)
        << design;
}

TEST_F(Reproduce, BarhoushsEquationsAndTimelineAreExact) {
  run("barhoush");
  EXPECT_EQ(exact_rows("equation"), 7);
  EXPECT_EQ(exact_rows("figure 13"), 1);
  EXPECT_EQ(ours("ring, 4 blocks"), std::to_string(43 * 5536));
  EXPECT_NEAR(std::stod(ours("greatest speed-up")), 1.7135, 0.0001);
}

TEST_F(Reproduce, AlEssasHeldOutRowsAreClose) {
  run("al-essa");
  expect_close_fits(6, 120);
  EXPECT_EQ(summary_.find("126"), std::string::npos) << "the six median speed-ups count again";
}

TEST_F(Reproduce, BlamesEachMissOnItsOwnCause) {
  run("al-essa");
  const auto expect_note = [&](const char* source, const char* quantity, const char* part) {
    const std::string note = cell("note", quantity, source);
    EXPECT_NE(note.find(part), std::string::npos) << quantity << ": " << note;
  };
  expect_note("table 3", "decrypt 192 B, parallel", "12 do not divide evenly among 8");
  expect_note("table 3", "encrypt 192 B, parallel", "below its column's median");
  expect_note("table 1", "decrypt 128 B, parallel", "starting and spawning");
  expect_note("table 1", "encrypt 16 KiB, serial", "50% below");
}

TEST_F(Reproduce, NavalgundsHeldOutRowsAreClose) {
  run("navalgund");
  expect_close_fits(2, 14);
  const Outcome again =
      shell("$AESSIM --config multicore --set architecture.cpu=out/navalgund-table-2.yaml");
  EXPECT_EQ(again.status, 0) << again.err;
}

TEST_F(Reproduce, ExplainsEveryDisagreementAndWritesEveryChart) {
  run("");
  for (Row& row : rows_) {
    const bool far =
        !row["difference_percent"].empty() &&
        std::abs(std::stod(row["difference_percent"])) > (row["label"] == "predicted" ? 0 : 15);
    EXPECT_FALSE((far || row["label"] == "not reproducible") && row["note"].empty())
        << row["quantity"];
  }
  const Outcome charts = shell(
      R"(cd out && sed -n 's/^!\[.*(\(.*\))$/\1/p' report.md | sort > linked && ls *.svg | sort | diff - linked && wc -l < linked)");
  ASSERT_EQ(charts.status, 0) << charts.out;
  EXPECT_GE(std::stoi(charts.out), 20);
}

TEST(PaperPresets, TakeOneLineOfTheList) {
  EXPECT_EQ(shell("$AESSIM list presets | grep -c '^papers/'").out, "1\n");
  EXPECT_EQ(shell("$AESSIM --config papers/nabil/pipelined").status, 0);
}

TEST_F(Reproduce, RefusesAnUnknownPaperOrAnUnusableFolder) {
  const Outcome unknown = shell("$AESSIM reproduce nabill --out out");
  EXPECT_EQ(unknown.status, 2);
  EXPECT_NE(unknown.err.find("Did you mean 'nabil'"), std::string::npos);
  EXPECT_FALSE(std::filesystem::exists(scratch_path("out")));
  EXPECT_EQ(shell("touch file && $AESSIM reproduce nabil --out file").status, 2);
}

}  // namespace
}  // namespace aessim::test
