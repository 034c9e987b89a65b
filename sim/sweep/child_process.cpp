#include "sim/sweep/child_process.h"

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <array>
#include <cerrno>
#include <cstring>
#include <system_error>
#include <utility>

#include "models/design/error.h"
#include "sim/io/descriptor.h"
#include "sim/sweep/interrupt.h"

namespace aessim {
namespace {

/// A child exits with this plus its TaskOutcome::End, which no stray call of exit() will give.
constexpr int kFirstEndStatus = 100;

TaskOutcome outcome_of(const std::function<std::string()>& task) {
  try {
    return {TaskOutcome::End::returned, task()};
  } catch (const InputError& error) {
    return {TaskOutcome::End::refused, error.what()};
  } catch (const std::bad_alloc&) {
    return {TaskOutcome::End::failed, "ran out of memory"};
  } catch (const std::exception& error) {
    return {TaskOutcome::End::failed, error.what()};
  } catch (...) {
    return {TaskOutcome::End::failed, "threw an unknown exception"};
  }
}

/// Leaves by _exit, so that nothing of the parent's is flushed or destroyed twice.
[[noreturn]] void be_the_child(const std::function<std::string()>& task, pid_t parent, int pipe) {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  if (getppid() != parent) _exit(1);
  InterruptGuard::restore_defaults();
  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
  dup2(STDERR_FILENO, STDOUT_FILENO);

  const TaskOutcome outcome = outcome_of(task);
  _exit(write_fully(pipe, outcome.text) ? kFirstEndStatus + static_cast<int>(outcome.end) : 1);
}

}  // namespace

ChildProcess::ChildProcess(const std::function<std::string()>& task) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category());
  const pid_t parent = getpid();
  id_ = fork();
  if (id_ == 0) {
    close(ends[0]);
    be_the_child(task, parent, ends[1]);
  }
  const int error = errno;
  close(ends[1]);
  if (id_ < 0) {
    close(ends[0]);
    throw std::system_error(error, std::generic_category());
  }
  pipe_ = ends[0];
}

ChildProcess::~ChildProcess() {
  if (id_ > 0) {
    kill(id_, SIGKILL);
    wait_for_end();
  }
  close(pipe_);
}

std::chrono::duration<double> ChildProcess::age() const {
  return std::chrono::steady_clock::now() - start_;
}

bool ChildProcess::receive() {
  std::array<char, 16384> buffer;
  const ssize_t count = read(pipe_, buffer.data(), buffer.size());
  if (count < 0) return errno == EINTR;
  received_.append(buffer.data(), static_cast<std::size_t>(count));
  return count > 0;
}

TaskOutcome ChildProcess::finish() {
  const int status = wait_for_end();
  if (WIFSIGNALED(status)) {
    return {TaskOutcome::End::failed,
            fmt::format("ended by signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)))};
  }
  const int end = WEXITSTATUS(status) - kFirstEndStatus;
  if (end < 0 || end > static_cast<int>(TaskOutcome::End::failed)) {
    return {TaskOutcome::End::failed,
            fmt::format("exited with status {} and no result", WEXITSTATUS(status))};
  }
  return {static_cast<TaskOutcome::End>(end), std::move(received_)};
}

int ChildProcess::wait_for_end() {
  int status = 0;
  while (waitpid(id_, &status, 0) < 0 && errno == EINTR) continue;
  id_ = -1;
  return status;
}

}  // namespace aessim
