#include "tests/cli/sweep/background.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <stdexcept>
#include <thread>

#include "tests/support/paths.h"

namespace aessim::test {

Background::Background(const std::vector<std::string>& command, const std::string& log)
    : log_(scratch_path(log)) {
  // Orphans come to this process, so that it can see whether they end.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  id_ = fork();
  if (id_ < 0) throw std::runtime_error("cannot fork");
  setpgid(id_, id_);
  if (id_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::signal(SIGINT, SIG_DFL);
  const int file = open(log_.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  if (dup2(file, STDOUT_FILENO) >= 0 && dup2(file, STDERR_FILENO) >= 0 &&
      chdir(scratch_folder().c_str()) == 0) {
    execvp(words[0], words.data());
  }
  _exit(127);
}

Background::~Background() {
  if (ended_ && !left_a_process()) return;
  kill(-id_, SIGKILL);
  while (waitpid(-id_, nullptr, 0) > 0) continue;
}

void Background::send(int signal) const { kill(id_, signal); }

int Background::wait() {
  int status = 0;
  waitpid(id_, &status, 0);
  ended_ = true;
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

bool Background::left_a_process() const {
  for (;;) {
    const pid_t ended = waitpid(-id_, nullptr, WNOHANG);
    if (ended <= 0) return ended == 0;
  }
}

std::string Background::log() const { return contents(log_); }

bool eventually(const std::function<bool()>& condition, int pause_ms) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > end) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(pause_ms));
  }
  return true;
}

}  // namespace aessim::test
