#include "sim/io/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "models/design/error.h"

namespace aessim {
namespace {

[[noreturn]] void fail_to_run(const std::string& program, int error) {
  throw InputError(fmt::format("cannot run {}: {}", program, std::strerror(error)));
}

class ChildDescriptor {
 public:
  ChildDescriptor() = default;
  ~ChildDescriptor() { reset(); }
  ChildDescriptor(const ChildDescriptor&) = delete;
  ChildDescriptor& operator=(const ChildDescriptor&) = delete;

  [[nodiscard]] int get() const { return number_; }
  void reset(int number = -1) {
    if (number_ >= 0) close(number_);
    number_ = number;
  }

 private:
  int number_ = -1;
};

struct PipeFromChild {
  explicit PipeFromChild(const std::string& program) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_to_run(program, errno);
    ours.reset(ends[0]);
    theirs.reset(ends[1]);
  }

  /// Reads once, and closes our end when there is no more.
  void receive(std::string& text) {
    std::array<char, 65536> buffer;
    const ssize_t count = read(ours.get(), buffer.data(), buffer.size());
    if (count > 0) text.append(buffer.data(), static_cast<std::size_t>(count));
    if (count == 0 || (count < 0 && errno != EINTR)) ours.reset();
  }

  ChildDescriptor ours;
  ChildDescriptor theirs;
};

/// The input is a file in memory, so the child may read it at any pace, or not at all.
bool store_input(ChildDescriptor& file, std::string_view text) {
  file.reset(memfd_create("input", MFD_CLOEXEC));
  if (file.get() < 0) return false;
  while (!text.empty()) {
    const ssize_t count = write(file.get(), text.data(), text.size());
    if (count < 0) return false;
    text.remove_prefix(static_cast<std::size_t>(count));
  }
  return lseek(file.get(), 0, SEEK_SET) == 0;
}

/// Ends and reaps a child that is still running when it goes out of scope.
class ChildGuard {
 public:
  explicit ChildGuard(pid_t child) : child_(child) {}
  ~ChildGuard() {
    if (status_) return;
    kill(child_, SIGKILL);
    reap(0);
  }
  ChildGuard(const ChildGuard&) = delete;
  ChildGuard& operator=(const ChildGuard&) = delete;

  /// Its status once it has ended. `flags` are those of waitpid.
  std::optional<int> reap(int flags) {
    while (!status_) {
      int status = 0;
      const pid_t ended = waitpid(child_, &status, flags);
      if (ended == 0) break;
      if (ended < 0 && errno == EINTR) continue;
      status_ = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    }
    return status_;
  }

 private:
  pid_t child_;
  std::optional<int> status_;
};

bool is_program(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

}  // namespace

std::optional<std::filesystem::path> find_program(std::string_view name) {
  if (name.find('/') != std::string_view::npos) {
    return is_program(name) ? std::optional(std::filesystem::absolute(name)) : std::nullopt;
  }
  const char* const variable = std::getenv("PATH");
  std::string_view folders = variable != nullptr ? variable : "/usr/bin:/bin";
  while (!folders.empty()) {
    const std::string_view folder = folders.substr(0, folders.find(':'));
    const std::filesystem::path candidate = std::filesystem::path(folder) / name;
    if (is_program(candidate)) return std::filesystem::absolute(candidate);
    folders.remove_prefix(std::min(folder.size() + 1, folders.size()));
  }
  return std::nullopt;
}

ProcessResult run_process(const std::vector<std::string>& command, const ProcessOptions& options) {
  const std::string& name = command.at(0);
  const std::optional<std::filesystem::path> program = find_program(name);
  if (!program) {
    const std::string advice =
        options.package.empty() ? "" : " On Debian or Ubuntu: sudo apt install " + options.package;
    throw InputError(fmt::format("{} is not installed, or not on the PATH.{}", name, advice));
  }
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);

  ChildDescriptor in;
  if (!store_input(in, options.input)) fail_to_run(name, errno);
  PipeFromChild out(name);
  PipeFromChild err(name);
  PipeFromChild start_error(name);
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child < 0) fail_to_run(name, errno);
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::signal(SIGPIPE, SIG_DFL);
    if (getppid() == parent && dup2(in.get(), STDIN_FILENO) >= 0 &&
        dup2(out.theirs.get(), STDOUT_FILENO) >= 0 && dup2(err.theirs.get(), STDERR_FILENO) >= 0 &&
        (options.folder.empty() || chdir(options.folder.c_str()) == 0)) {
      execv(program->c_str(), words.data());
    }
    const auto error = static_cast<unsigned char>(errno);
    _exit(write(start_error.theirs.get(), &error, 1) == 1 ? 127 : 126);
  }
  ChildGuard guard(child);
  for (PipeFromChild* pipe : {&out, &err, &start_error}) pipe->theirs.reset();
  std::string error;
  while (start_error.ours.get() >= 0) start_error.receive(error);
  if (!error.empty()) fail_to_run(name, static_cast<unsigned char>(error[0]));

  ProcessResult result;
  const auto start = std::chrono::steady_clock::now();
  for (;;) {
    // A daemon that the child started may keep the pipes open, so their end is not waited for.
    const std::optional<int> status = guard.reap(WNOHANG);
    const bool open = out.ours.get() >= 0 || err.ours.get() >= 0;
    std::array<pollfd, 2> watched{{{out.ours.get(), POLLIN, 0}, {err.ours.get(), POLLIN, 0}}};
    const int ready = poll(watched.data(), watched.size(), status ? 0 : open ? 50 : 1);
    if (watched[0].revents != 0) out.receive(result.out);
    if (watched[1].revents != 0) err.receive(result.err);
    if (status && ready == 0) {
      result.status = *status;
      return result;
    }
    if (options.time_limit && std::chrono::steady_clock::now() - start > *options.time_limit) {
      result.status = 128 + SIGKILL;
      result.timed_out = true;
      return result;
    }
  }
}

}  // namespace aessim
