#include "tests/bench/measure.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <stdexcept>

#include "sim/io/process.h"

namespace aessim::bench {
namespace {

Words with_program(Words arguments) {
  arguments.insert(arguments.begin(), AESSIM_PROGRAM);
  return arguments;
}

Words command_for(Words command, const Words& design) {
  for (const std::string& word : design) {
    command.insert(command.end(), {&word == design.data() ? "--config" : "--set", word});
  }
  return command;
}

std::string output_of(const Words& command) {
  const ProcessResult result = run_process(command);
  if (result.status != 0) throw std::runtime_error(command.front() + " failed:\n" + result.err);
  return result.out;
}

double seconds_in(const timeval& time) {
  return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
}

}  // namespace

RunCost measure_aessim(const Words& design) { return measure_command(command_for({}, design)); }

std::string aessim_output(const Words& arguments) { return output_of(with_program(arguments)); }

RunCost measure_command(const Words& arguments) {
  Words command = with_program(arguments);
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);

  const auto start = std::chrono::steady_clock::now();
  const pid_t child = fork();
  if (child == 0) {
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
      dup2(open("/dev/null", O_WRONLY), stream);
    execv(words.front(), words.data());
    _exit(127);
  }
  int status = 1;
  rusage usage{};
  if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0) {
    output_of(command);
    throw std::runtime_error("aessim could not be timed");
  }
  return {seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime),
          std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
          static_cast<double>(usage.ru_maxrss) / 1024};
}

std::string build_verilated(const Words& design) {
  std::string identity;
  for (const std::string& word : design) identity += word + ' ';
  const std::string folder =
      fmt::format("{}/{:x}", AESSIM_BENCH_WORK, std::hash<std::string>()(identity));
  std::filesystem::create_directories(folder);
  aessim_output(command_for({"rtl", "--out", folder}, design));
  // The fastest settings that Verilator's manual gives for one thread.
  output_of({"verilator",
             "--cc",
             "--exe",
             "--build",
             "-j",
             "0",
             "-O3",
             "--x-assign",
             "fast",
             "--x-initial",
             "fast",
             "--noassert",
             "-Wno-fatal",
             "-MAKEFLAGS",
             "OPT_FAST=-O3 OPT_GLOBAL=-O1",
             "-CFLAGS",
             "-march=native",
             "--top-module",
             "aes_core",
             "--Mdir",
             folder + "/built",
             folder + "/aes_core.v",
             AESSIM_BENCH_HARNESS});
  return folder + "/built/Vaes_core";
}

double measure_verilated(const std::string& program, bool chained) {
  return std::stod(output_of({program, chained ? "chained" : "independent"}));
}

double measure_openssl(const std::string& cipher) {
  const std::string text =
      output_of({"openssl", "speed", "-mr", "-seconds", "1", "-bytes", "16384", "-evp", cipher});
  return std::stod(text.substr(text.rfind(':') + 1)) / 16;
}

}  // namespace aessim::bench
