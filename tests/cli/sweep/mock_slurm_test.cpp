// What one small cluster cannot show, on stand-ins for Slurm's commands.

#include <csignal>

#include "tests/cli/sweep/results.h"

namespace aessim::test {
namespace {

/// Job 41 goes to the cluster `far`, and no other knows it. Its queue is the file `queue`.
class MockSlurm : public testing::Test {
 protected:
  void SetUp() override {
    std::filesystem::create_directory(scratch_path("bin"));
    setenv("PATH", (scratch_path("bin") + ":" + path_).c_str(), 1);
    const std::string on_far = "case \"$*\" in *--clusters=far*) ;; *) exit 0 ;; esac\n";
    mock("squeue", on_far + "echo 'CLUSTER: far'; cat queue 2>/dev/null || true");
    mock("scancel", on_far + "rm queue");
  }
  void TearDown() override { setenv("PATH", path_.c_str(), 1); }

  static void mock(const std::string& name, const std::string& script) {
    std::filesystem::permissions(scratch_file("bin/" + name, "#!/bin/sh\n" + script + "\n"),
                                 std::filesystem::perms::owner_all);
  }
  /// `action` finds the batch script in job.sh, and the task's output file in $output.
  static void on_submit(const std::string& action) {
    mock("sbatch",
         "for word; do case $word in --output=*) output=${word#*=} ;; esac; done\n"
         "output=${output%/*}/0.out; cat >job.sh\n" +
             action + "\necho 'Welcome to the site'; echo '41;far'");
  }
  static void run_the_task() {
    ASSERT_EQ(shell("SLURM_ARRAY_TASK_ID=0 sh job.sh; rm queue").status, 0);
  }

  const Words sweep_ = kSmallSweep + Words{"--slurm", "--shards=1", "--out=r.csv"};

 private:
  const std::string path_ = std::getenv("PATH");
};

TEST_F(MockSlurm, FollowsAndCancelsAJobOnTheClusterThatTookIt) {
  on_submit("echo '41 PD Licenses' >queue");
  for (const int signal : {SIGINT, SIGKILL}) {
    std::filesystem::remove(scratch_path("log"));
    Background run(Words{program()} + sweep_, "log");
    ASSERT_TRUE(eventually([&] { return is_saved("log") && mentions(run.log(), "Licenses"); }));
    EXPECT_TRUE(mentions(run.log(), "job 41 on cluster far"));
    run.send(signal);
    run.wait();
    EXPECT_EQ(is_saved("queue"), signal == SIGKILL);
  }
  EXPECT_TRUE(ends(2, sweep_, "scancel -M far --name="));
  Background resumed(Words{program()} + sweep_ + Words{"--resume"}, "again");
  ASSERT_TRUE(eventually([&] { return is_saved("again") && mentions(resumed.log(), "Licenses"); }));
  run_the_task();
  EXPECT_EQ(resumed.wait(), 0);
  EXPECT_FALSE(mentions(resumed.log(), "submitted"));
  EXPECT_EQ(saved("r.csv"), aessim(kSmallSweep + Words{"--out=-"}).out);
}

TEST_F(MockSlurm, SaysWhyTasksWereKilled) {
  for (const auto& [line, remedy] : std::vector<std::pair<std::string, std::string>>{
           {"*** JOB 41 ON n1 CANCELLED AT 2024-01-01T00:00:00 DUE TO TIME LIMIT ***",
            " Give a longer --time"},
           {"Detected 1 oom-kill event(s) in StepId=41.batch.", " Give a task more memory"},
           {"Job 41 exceeded memory limit (9 > 1), being killed", " Give a task more memory"},
           {"*** JOB 41 ON n1 CANCELLED AT 2024-01-01T00:00:00 DUE TO NODE FAILURE ***", ""}}) {
    on_submit("printf '%s\\n\\n' 'slurmstepd: error: " + line + "' >\"$output\"");
    EXPECT_TRUE(ends(2, sweep_, "0.out says: slurmstepd: error: " + line + remedy));
  }
}

TEST_F(MockSlurm, StopsWhenAllThatIsLeftIsHeldUnlessTheUserHeldIt) {
  on_submit(
      "printf '41 %s\\n' 'RH None' 'SE None' 'RD None' 'PD JobHeldAdmin' 'PD launch failed "
      "requeued held' 'PD JobHoldMaxRequeue' >queue");
  EXPECT_TRUE(ends(2, sweep_, "scancel -M far 41"));
  scratch_file("queue", "41 PD JobHeldUser\n");
  Background resumed(Words{program()} + sweep_ + Words{"--resume"}, "log");
  ASSERT_TRUE(eventually(
      [&] { return is_saved("log") && mentions(resumed.log(), "scontrol -M far release 41"); }));
  run_the_task();
  EXPECT_EQ(resumed.wait(), 0) << resumed.log();
}

TEST_F(MockSlurm, RefusesAReplyWithNoJob) {
  mock("sbatch", "cat >/dev/null; echo 'try again later'");
  EXPECT_TRUE(ends(2, sweep_, "no job's id"));
}

}  // namespace
}  // namespace aessim::test
