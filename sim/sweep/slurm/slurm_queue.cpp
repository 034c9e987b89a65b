#include "sim/sweep/slurm/slurm_queue.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <sstream>
#include <thread>

#include "models/design/error.h"
#include "sim/io/process.h"

namespace aessim {
namespace {

using Milliseconds = std::chrono::milliseconds;

/// Looks grow rarer as a job goes on, to spare a controller that many people share.
constexpr Milliseconds kFirstPause{250};
constexpr Milliseconds kLongestPause{30'000};
constexpr int kMostFailedLooks = 10;

std::string ask_slurm(const std::vector<std::string>& command, const std::string& input = "") {
  ProcessResult result = run_process(command, {input, {}, std::nullopt, "slurm-client"});
  if (result.status == 0) return std::move(result.out);
  result.err.erase(result.err.find_last_not_of('\n') + 1);
  throw InputError(
      fmt::format("{} failed with status {}: {}", command[0], result.status, result.err));
}

void pause_for(Milliseconds pause, Monitor& monitor) {
  constexpr Milliseconds kSlice{50};
  for (; pause.count() > 0; pause -= kSlice) {
    monitor.throw_if_cancelled();
    std::this_thread::sleep_for(kSlice);
  }
}

/// Such as "0-3,7".
std::string array_text(const std::vector<std::uint64_t>& tasks) {
  std::string text;
  for (std::size_t first = 0, last = 0; first < tasks.size(); first = ++last) {
    while (last + 1 < tasks.size() && tasks[last + 1] == tasks[last] + 1) ++last;
    text += fmt::format("{}{}", first == 0 ? "" : ",", tasks[first]);
    if (last > first) text += fmt::format("-{}", tasks[last]);
  }
  return text;
}

}  // namespace

SlurmQueue::SlurmQueue(std::string job_name) : job_name_(std::move(job_name)) {
  // A user's standing filters would hide live jobs, which would then seem lost.
  for (const char* filter : {"SQUEUE_STATES", "SQUEUE_PARTITION", "SQUEUE_ACCOUNT", "SQUEUE_QOS"})
    unsetenv(filter);
}

std::string SlurmQueue::submit(const SlurmArray& array, const std::vector<std::uint64_t>& tasks) {
  // The script says these too, but there a variable such as $SBATCH_PARTITION would win.
  std::vector<std::string> command{"sbatch", "--parsable", "--job-name=" + array.name,
                                   "--array=" + array_text(tasks)};
  for (const auto& [option, value] : array.options)
    command.push_back(fmt::format("--{}={}", option, value));
  const std::string reply = ask_slurm(command, array.script());
  return reply.substr(0, reply.find_first_of(";\n"));
}

SlurmQueue::Snapshot SlurmQueue::look() const {
  std::istringstream lines(ask_slurm({"squeue", "--noheader", "--all", "--name=" + job_name_,
                                      fmt::format("--user={}", getuid()), "--format=%F %t %r"}));
  Snapshot snapshot;
  for (std::string job, state, reason; lines >> job >> state && std::getline(lines, reason);) {
    snapshot.jobs.insert(job);
    if (state == "PD") snapshot.reasons.insert(reason.substr(reason.empty() ? 0 : 1));
  }
  return snapshot;
}

void SlurmQueue::wait(Monitor& monitor, const std::function<void()>& on_each_look) const {
  std::set<std::string> known_reasons{"", "None", "Priority", "Resources"};
  int failed_looks = 0;
  for (Milliseconds pause = kFirstPause;; pause = std::min(pause + pause / 8, kLongestPause)) {
    try {
      const Snapshot snapshot = look();
      if (snapshot.jobs.empty()) return;
      failed_looks = 0;
      for (const std::string& reason : snapshot.reasons) {
        if (known_reasons.insert(reason).second)
          monitor.note("Slurm is holding tasks back: " + reason);
      }
    } catch (const InputError&) {
      if (++failed_looks == kMostFailedLooks) throw;
    }
    on_each_look();
    pause_for(pause, monitor);
  }
}

bool SlurmQueue::cancel() const {
  const std::set<std::string> jobs = look().jobs;
  for (const std::string& job : jobs) ask_slurm({"scancel", job});
  return !jobs.empty();
}

}  // namespace aessim
