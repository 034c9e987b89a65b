#include <csignal>

#include "tests/cli/sweep/private_cluster.h"
#include "tests/cli/sweep/results.h"

namespace aessim::test {
namespace {

class Slurm : public testing::Test {
 protected:
  void SetUp() override {
    if (const auto obstacle = PrivateCluster::obstacle()) GTEST_SKIP() << *obstacle;
    cluster_.emplace();
  }

  static std::string queue(const std::string& format) {
    return shell("squeue -h -o '" + format + "'").out;
  }
  static bool submitted(const Background& run) {
    return eventually([&] { return is_saved("log") && mentions(run.log(), "as Slurm job"); });
  }
  static std::string on_one_machine() { return aessim(kSmallSweep + Words{"--out=-"}).out; }

  const Words gated_ = kSmallSweep + Words{"--slurm", "--partition=gated", "--out=r 100%.csv"};

 private:
  std::optional<PrivateCluster> cluster_;
};

TEST_F(Slurm, PassesOptionsOnResubmitsALostShardAndGivesTheSameBytes) {
  setenv("SBATCH_PARTITION", "open", 1);
  Background run(Words{program()} + gated_ + Words{"--shards=3", "--account=lab", "--time=7"},
                 "log");
  ASSERT_TRUE(submitted(run));
  EXPECT_EQ(queue("%P %a %l %K"), "gated lab 7:00 0-2\n");
  ASSERT_EQ(
      shell("scancel $(squeue -h -o %F)_1 && scontrol update partition=gated state=up").status, 0);
  EXPECT_EQ(run.wait(), 0) << run.log();
  EXPECT_TRUE(mentions(run.log(), "resubmitted 1 of 3 shards"));
  EXPECT_EQ(saved("r 100%.csv"), on_one_machine());
  EXPECT_FALSE(is_saved("r 100%.csv.shards"));
}

TEST_F(Slurm, CtrlCCancelsTheJobAndAKilledRunIsFollowedAgain) {
  for (const int signal : {SIGINT, SIGKILL}) {
    std::filesystem::remove(scratch_path("log"));
    Background run(Words{program()} + gated_, "log");
    ASSERT_TRUE(submitted(run));
    run.send(signal);
    EXPECT_EQ(run.wait(), 128 + signal);
    EXPECT_EQ(queue("%K"), signal == SIGINT ? "" : "0-3\n");
  }
  EXPECT_TRUE(ends(2, gated_, "still running"));
  EXPECT_TRUE(ends(2, gated_ + Words{"--resume", "--set=workload.seed=2"}, "different sweep"));
  ASSERT_EQ(shell("scontrol update partition=gated state=up").status, 0);
  const Outcome resumed = aessim(gated_ + Words{"--resume"});
  EXPECT_EQ(resumed.status, 0) << resumed.err;
  EXPECT_FALSE(mentions(resumed.err, "submitted"));
  EXPECT_EQ(saved("r 100%.csv"), on_one_machine());
}

TEST_F(Slurm, RunsAPrintedScriptAndPassesOnARefusal) {
  EXPECT_TRUE(ends(2, kSmallSweep + Words{"--slurm", "--partition=none", "--out=r.csv"},
                   "invalid partition"));
  scratch_file("job.sh",
               aessim(kSmallSweep + Words{"--slurm", "--print-script", "--out=r.csv"}).out);
  EXPECT_FALSE(is_saved("r.csv.shards"));
  ASSERT_EQ(shell("sbatch job.sh").status, 0);
  ASSERT_TRUE(eventually([] { return queue("%K").empty(); }, 200));
  EXPECT_EQ(shell("\"$AESSIM\" merge r.csv.shards/*.csv --out -").out, on_one_machine());
}

TEST_F(Slurm, SaysWhyATaskWasEndedAndStopsAtAJobThatIsHeld) {
  Background run({program(), "sweep", "--config=iterative", "--set=cipher.mode=gcm",
                  "--set=workload.size=60GiB", "--slurm", "--out=r 100%a.csv"},
                 "log");
  const auto running = [] {
    return queue("%t") == "R\n" && is_saved("r 100%a.csv.shards/0.csv.partial");
  };
  ASSERT_TRUE(eventually(running, 100));
  ASSERT_EQ(shell("scancel $(squeue -h -o %F)").status, 0);
  ASSERT_TRUE(eventually([&] { return mentions(run.log(), "resubmitted") && running(); }, 100));
  EXPECT_TRUE(mentions(run.log(), "CANCELLED AT"));
  ASSERT_EQ(shell("scontrol requeuehold state=specialexit $(squeue -h -o %i)").status, 0);
  EXPECT_EQ(run.wait(), 2);
  EXPECT_TRUE(mentions(run.log(), "scontrol release"));
  EXPECT_EQ(queue("%t"), "SE\n");
}

TEST_F(Slurm, GivesUpOnShardsThatNeverFinishAPoint) {
  scratch_file("mine.yaml", "extends: pipeline\n");
  Background run(
      {program(), "sweep", "--config=mine.yaml", "--slurm", "--partition=gated", "--out=r.csv"},
      "log");
  ASSERT_TRUE(submitted(run));
  ASSERT_EQ(shell("rm mine.yaml && scontrol update partition=gated state=up").status, 0);
  EXPECT_EQ(run.wait(), 2);
  EXPECT_TRUE(mentions(run.log(), "finished no point in 3 tries"));
  EXPECT_TRUE(mentions(run.log(), "mine.yaml"));
  EXPECT_FALSE(is_saved("r.csv"));
}

}  // namespace
}  // namespace aessim::test
