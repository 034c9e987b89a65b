#include <algorithm>
#include <csignal>

#include "tests/cli/sweep/results.h"

namespace aessim::test {
namespace {

/// Two points that finish, and one that never will.
const Words kEndlessSweep{
    "sweep",    "--config=pipeline", "--set=cipher.mode=cbc", "--vary=workload.size=900GiB,16,32",
    "--jobs=2", "--out=r.csv"};

long lines_in(const std::string& name) {
  const std::string text = is_saved(name) ? saved(name) : "";
  return std::count(text.begin(), text.end(), '\n');
}

std::string unbroken(const Words& sweep) {
  EXPECT_TRUE(ends(0, sweep + Words{"--jobs=1", "--out=whole.csv"}));
  return saved("whole.csv");
}

void run_shards(int count) {
  for (int shard = 0; shard < count; ++shard) {
    const std::string number = std::to_string(shard);
    ASSERT_TRUE(ends(0, kSmallSweep + Words{"--shard=" + number + "/" + std::to_string(count),
                                            "--out=" + number + ".csv"}));
  }
}

TEST(SameBytes, WithAnyNumberOfJobsAndFromMergedShards) {
  const std::string whole = unbroken(kSmallSweep);
  EXPECT_EQ(aessim(kSmallSweep + Words{"--jobs=2", "--out=-"}).out, whole);
  EXPECT_EQ(aessim(kSmallSweep + Words{"--jobs=7", "--out=/dev/stdout"}).out, whole);
  run_shards(3);
  ASSERT_TRUE(ends(0, kSmallSweep + Words{"--shard=99/100", "--out=empty.csv"}));
  ASSERT_TRUE(ends(0, {"merge", "empty.csv", "2.csv", "0.csv", "1.csv", "--out=r.csv"}));
  EXPECT_EQ(saved("r.csv"), whole);
}

TEST(SameBytes, AfterRepeatedKills) {
  const Words sweep{"sweep", "--config=pipeline", "--set=cipher.mode=cbc",
                    "--vary=workload.size=1KiB..300KiB:1KiB"};
  const Words resume = sweep + Words{"--resume", "--out=r.csv"};
  for (const long lines : {20, 100, 180}) {
    Background run(Words{program()} + resume, "log");
    ASSERT_TRUE(
        eventually([&] { return lines_in("r.csv.partial") > lines || is_saved("r.csv"); }, 1));
    run.send(SIGKILL);
    run.wait();
  }
  ASSERT_TRUE(ends(0, resume, "resuming with"));
  EXPECT_EQ(saved("r.csv"), unbroken(sweep));
  EXPECT_FALSE(is_saved("r.csv.partial"));
}

TEST(SameBytes, WhereverTheJournalWasCut) {
  const std::string whole = unbroken(kSmallSweep);
  const std::size_t row_end = whole.find('\n', whole.size() / 2) + 1;
  for (const std::size_t cut : {std::size_t{0}, std::size_t{30}, whole.find('\n') + 9, row_end - 60,
                                row_end - 5, row_end - 1, row_end, whole.size()}) {
    std::filesystem::remove(scratch_path("r.csv"));
    scratch_file("r.csv.partial", whole.substr(0, cut));
    ASSERT_TRUE(ends(0, kSmallSweep + Words{"--resume", "--out=r.csv"}));
    EXPECT_EQ(saved("r.csv"), whole) << cut;
  }
  scratch_file("r.csv", whole.substr(0, row_end + 3));
  ASSERT_TRUE(ends(0, kSmallSweep + Words{"--resume", "--out=r.csv"}, "resuming with"));
  EXPECT_EQ(saved("r.csv"), whole);
}

TEST(SameBytes, WhereverTheResultsWereCut) {
  const Words sweep{"sweep", "--config=pipeline", "--set=name=é, ü", "--vary=workload.size=16,32"};
  const std::string whole = unbroken(sweep);
  const std::size_t letter = whole.rfind("é");
  for (const std::size_t cut : {std::size_t{30}, whole.find('\n'), letter, letter + 1,
                                whole.rfind('"'), whole.size() - 2, whole.size() - 1}) {
    scratch_file("r.csv", whole.substr(0, cut));
    ASSERT_TRUE(ends(0, sweep + Words{"--resume", "--out=r.csv"})) << cut;
    EXPECT_EQ(saved("r.csv"), whole) << cut;
  }
  scratch_file("torn.csv", whole.substr(0, letter + 1));
  EXPECT_TRUE(ends(2, {"merge", "torn.csv", "--out=r.csv"}, "missing, 1 of 2 points: 1."));
  scratch_file("unended.csv", whole.substr(0, whole.size() - 1));
  EXPECT_EQ(aessim({"merge", "unended.csv", "--out=-"}).out, whole);
  scratch_file("r.csv", "notes");
  EXPECT_TRUE(ends(2, sweep + Words{"--resume", "--out=r.csv"}, "not a sweep's results"));
}

TEST(Resume, DoesNotSimulateAFinishedPointAgain) {
  std::string marked = unbroken(kSmallSweep);
  marked.replace(marked.find(",pipelined,"), 11, ",untouched,");
  scratch_file("r.csv.partial", marked);
  ASSERT_TRUE(ends(0, kSmallSweep + Words{"--resume", "--out=r.csv"}));
  EXPECT_EQ(saved("r.csv"), marked);
}

TEST(Resume, RefusesAnotherSweepsFileAndLeavesItAlone) {
  scratch_file("data", "sixteen bytes...");
  const Words sweep{"sweep", "--config=pipeline", "--set=workload.input=data",
                    "--vary=architecture.lanes=1,2"};
  const std::string whole = unbroken(sweep);
  scratch_file("cut.csv.partial", whole);
  for (const std::string out : {"--out=whole.csv", "--out=cut.csv"}) {
    scratch_file("data", "sixteen bytes...");
    EXPECT_TRUE(
        ends(2, sweep + Words{"--resume", out, "--set=cipher.mode=cbc"}, "different sweep"));
    EXPECT_TRUE(ends(2, sweep + Words{"--resume", out, "--shard=0/2"}, "not in shard 0/2"));
    scratch_file("data", "sixteen others..");
    EXPECT_TRUE(ends(2, sweep + Words{"--resume", out}, "different sweep"));
  }
  EXPECT_TRUE(ends(2, sweep + Words{"--out=data"}, "same file"));
  EXPECT_EQ(saved("whole.csv"), whole);
  EXPECT_EQ(saved("cut.csv.partial"), whole);
  EXPECT_FALSE(is_saved("whole.csv.partial"));
}

TEST(Merge, NamesMissingAndRepeatedPointsAndRefusesStrangers) {
  run_shards(3);
  EXPECT_TRUE(ends(2, {"merge", "0.csv", "2.csv", "--out=r.csv"},
                   "missing, 8 of 24 points: 1, 4, 7, 10, 13, 16, 19, 22. That is shard 1/3."));
  EXPECT_TRUE(ends(2, {"merge", "0.csv", "1.csv", "2.csv", "2.csv", "--out=r.csv"},
                   "repeated in 2.csv, 8 of 24 points: 2, 5, 8,"));
  EXPECT_TRUE(ends(2, {"merge", "0.csv", "1.csv", "2.csv", "--out=0.csv"}, "same file"));
  shell("sed 's/,v1-/,v2-/' 1.csv > later.csv; echo a,b > other.csv");
  EXPECT_TRUE(ends(2, {"merge", "0.csv", "later.csv", "--out=r.csv"}, "version 2"));
  EXPECT_TRUE(ends(2, {"merge", "other.csv", "--out=r.csv"}, "not a sweep's results"));
  ASSERT_TRUE(ends(0, kSmallSweep + Words{"--set=workload.seed=2", "--shard=1/3", "--out=1.csv"}));
  EXPECT_TRUE(ends(2, {"merge", "0.csv", "1.csv", "2.csv", "--out=r.csv"}, "different sweeps"));
  EXPECT_FALSE(is_saved("r.csv"));
}

TEST(Merge, ReadsAShardThatWasSavedOnWindows) {
  run_shards(2);
  shell(R"((printf '\357\273\277'; sed 's/,true,/,TRUE,/; s/$/\r/' 1.csv) > windows.csv)");
  ASSERT_TRUE(ends(0, {"merge", "0.csv", "windows.csv", "--out=r.csv"}));
  EXPECT_EQ(saved("r.csv"), unbroken(kSmallSweep));
}

TEST(EarlierRelease, ItsRowsAreResumedAndMergedThoughFieldsHaveBeenAddedSince) {
  const Words sweep{"sweep", "--config=multicore", "--set=cipher.mode=gcm",
                    "--vary=workload.size=16,64,256,1024"};
  const std::string whole = unbroken(sweep);
  scratch_file("0.csv",
               contents(source_folder() / "tests/cli/sweep/release-1.0.0/shard-0-of-2.csv"));
  shell("cut -d, -f1-7,9- 0.csv > fewer.csv");
  ASSERT_FALSE(mentions(saved("fewer.csv"), ",bytes,"));
  ASSERT_TRUE(ends(0, sweep + Words{"--shard=1/2", "--out=1.csv"}));
  for (const std::string old : {"0.csv", "fewer.csv"}) {
    scratch_file("a.csv.partial", saved(old));
    scratch_file("b.csv", saved(old));
    EXPECT_TRUE(ends(0, sweep + Words{"--resume", "--out=a.csv"}, "resuming with 2 of 4"));
    EXPECT_TRUE(ends(0, sweep + Words{"--resume", "--out=b.csv"}, "resuming with 2 of 4"));
    EXPECT_TRUE(ends(0, {"merge", old, "1.csv", "--out=c.csv"}));
    EXPECT_TRUE(ends(0, {"merge", "1.csv", old, "--out=d.csv"}));
    for (const char* name : {"b.csv", "c.csv", "d.csv"}) EXPECT_EQ(saved(name), saved("a.csv"));
    for (const char* field : {"cycles", "tag", "point"}) {
      EXPECT_EQ(column_in(saved("a.csv"), field), column_in(whole, field));
    }
    EXPECT_EQ(column_in(saved("a.csv"), "bytes").at(2), old == "0.csv" ? "256" : "");
    shell("rm a.csv");
  }
}

TEST(Ending, CtrlCKeepsFinishedPointsAndLeavesNoResultOrProcess) {
  Background run(Words{program()} + kEndlessSweep, "log");
  ASSERT_TRUE(eventually([] { return lines_in("r.csv.partial") == 3; }));
  EXPECT_TRUE(ends(2, kEndlessSweep, "another sweep is writing"));
  run.send(SIGINT);
  EXPECT_EQ(run.wait(), 128 + SIGINT);
  EXPECT_FALSE(run.left_a_process());
  EXPECT_TRUE(mentions(run.log(), "stopped with 2 of 3 points"));
  EXPECT_EQ(shell("ls -A | grep -v std").out, "log\nr.csv.partial\n");
}

TEST(Ending, AnOutputThatCannotBeWrittenIsAClearError) {
  const std::string sweep = "\"$AESSIM\" sweep --config pipeline --vary workload.seed=1..400 ";
  const Outcome full = shell("ulimit -f 8; " + sweep + "--out r.csv");
  EXPECT_EQ(full.status, 2);
  EXPECT_TRUE(mentions(full.err, "cannot write r.csv"));
  EXPECT_FALSE(is_saved("r.csv"));
  EXPECT_EQ(shell(sweep + "--out r.csv --resume && " + sweep + "--out - | cmp - r.csv").status, 0);

  EXPECT_TRUE(mentions(shell("(" + sweep + "--out -; echo status $? >&2) | true").err,
                       "Broken pipe\nstatus 2"));
  EXPECT_TRUE(ends(2, kSmallSweep + Words{"--out=/dev/full"}, "No space left"));
  EXPECT_TRUE(ends(2,
                   {"sweep", "--config=pipeline", "--set=workload.size=900GiB", "--out=no/r.csv"},
                   "cannot write no/r.csv"));
  EXPECT_TRUE(ends(2, kSmallSweep + Words{"--out=."}, "Is a directory"));
}

}  // namespace
}  // namespace aessim::test
