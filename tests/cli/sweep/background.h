#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

namespace aessim::test {

/// A program that runs in the scratch folder while the test goes on, in a process group of its own.
/// The group is ended with this object.
class Background {
 public:
  /// What it prints goes to the scratch file `log`.
  Background(const std::vector<std::string>& command, const std::string& log);
  ~Background();
  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;

  /// To the program alone, and not to its children.
  void send(int signal) const;
  /// Its exit status, or 128 plus the signal that ended it.
  int wait();
  /// After `wait`: whether a child of the program is still alive.
  [[nodiscard]] bool left_a_process() const;
  [[nodiscard]] std::string log() const;

 private:
  pid_t id_ = -1;
  bool ended_ = false;
  std::string log_;
};

/// Whether the condition comes true within two minutes.
bool eventually(const std::function<bool()>& condition, int pause_ms = 5);

using Words = std::vector<std::string>;
inline Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

}  // namespace aessim::test
