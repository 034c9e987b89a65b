#include "sim/sweep/process_pool.h"

#include <fmt/format.h>
#include <poll.h>
#ifdef __linux__
#include <sched.h>
#endif

#include <algorithm>
#include <cmath>
#include <list>
#include <map>
#include <system_error>
#include <thread>
#include <vector>

#include "models/design/error.h"
#include "sim/sweep/interrupt.h"

namespace aessim {
namespace {

/// How many outcomes may wait for an older one.
constexpr std::uint64_t kReorderWindow = 4096;

/// A signal that arrives just before a wait is noticed within this time.
constexpr std::chrono::duration<double> kLongestWait{0.2};

struct RunningTask {
  RunningTask(std::uint64_t task_number, const ProcessPool::Task& task)
      : number(task_number), child([&] { return task(task_number); }) {}

  std::uint64_t number;
  ChildProcess child;
};

/// False if the system has no room for it until another has ended.
bool start_task(std::list<RunningTask>& running, std::uint64_t number,
                const ProcessPool::Task& task) {
  try {
    running.emplace_back(number, task);
    return true;
  } catch (const std::system_error& error) {
    if (running.empty()) throw InputError(fmt::format("cannot start a process: {}", error.what()));
    return false;
  }
}

/// Waits until a child has something to say or is out of time. Gives an entry for each child.
std::vector<pollfd> wait_for_children(const std::list<RunningTask>& running,
                                      const PoolOptions& options) {
  std::vector<pollfd> watched;
  watched.reserve(running.size());
  for (const RunningTask& task : running) watched.push_back({task.child.descriptor(), POLLIN, 0});
  std::chrono::duration<double> wait = kLongestWait;
  if (options.time_limit) wait = std::min(wait, *options.time_limit - running.front().child.age());
  poll(watched.data(), watched.size(),
       std::max(0, static_cast<int>(std::ceil(wait.count() * 1e3))));
  return watched;
}

std::optional<TaskOutcome> outcome_if_ended(ChildProcess& child, bool readable,
                                            const PoolOptions& options) {
  if (readable) {
    if (child.receive()) return std::nullopt;
    return child.finish();
  }
  if (!options.time_limit || child.age() < *options.time_limit) return std::nullopt;
  return TaskOutcome{TaskOutcome::End::failed,
                     fmt::format("timed out after {:g} s", options.time_limit->count())};
}

}  // namespace

unsigned usable_cores() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    return static_cast<unsigned>(CPU_COUNT(&allowed));
  }
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

void ProcessPool::run_as_finished(const Source& next, const Task& task,
                                  const Receiver& receive) const {
  // Whoever started the program may have ignored SIGCHLD, which would discard exit statuses.
  std::signal(SIGCHLD, SIG_DFL);
  const InterruptGuard guard;
  std::list<RunningTask> running;
  std::vector<std::uint64_t> put_off;  // The task that could not be started, if any.
  for (;;) {
    while (running.size() < std::max(1U, options_.jobs)) {
      const std::optional<std::uint64_t> number = put_off.empty() ? next() : put_off.back();
      put_off.clear();
      if (!number) break;
      if (start_task(running, *number, task)) continue;
      put_off.push_back(*number);
      break;
    }
    if (running.empty()) return;

    const std::vector<pollfd> watched = wait_for_children(running, options_);
    InterruptGuard::check();
    auto place = running.begin();
    for (const pollfd& entry : watched) {
      std::optional<TaskOutcome> outcome =
          outcome_if_ended(place->child, entry.revents != 0, options_);
      if (!outcome) {
        ++place;
        continue;
      }
      const std::uint64_t number = place->number;
      place = running.erase(place);
      receive(number, std::move(*outcome));
    }
  }
}

void ProcessPool::run_in_order(std::uint64_t count, const Task& task,
                               const Receiver& receive) const {
  std::uint64_t started = 0;
  std::uint64_t delivered = 0;
  std::map<std::uint64_t, TaskOutcome> early;
  const auto next = [&]() -> std::optional<std::uint64_t> {
    if (started == count || started - delivered >= kReorderWindow) return std::nullopt;
    return started++;
  };
  run_as_finished(next, task, [&](std::uint64_t number, TaskOutcome outcome) {
    early.emplace(number, std::move(outcome));
    while (!early.empty() && early.begin()->first == delivered) {
      receive(delivered++, std::move(early.extract(early.begin()).mapped()));
    }
  });
}

}  // namespace aessim
