#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/config/technology/flows.h"
#include "sim/support/io/folder.h"
#include "sim/support/pool/monitor.h"

// The programs that a flow runs, and their logs. Failures throw InputError.

namespace aessim {

struct Tool {
  const char* program;
  const char* package;  ///< Debian's, or empty where it has none.
  const char* version_flag;
  /// What a table was fitted with, unless it says otherwise.
  const char* usual_release;
};

inline constexpr Tool kYosys{"yosys", "yosys", "-V", "0.23"};
/// It comes with Yosys, whose release stands for its own.
inline constexpr Tool kAbc{"yosys-abc", "yosys", "", ""};
inline constexpr Tool kOpenSta{"sta", "opensta", "-version", "2.0.17"};

/// The flow's nextpnr.
Tool router_of(const Flow& flow);

/// Each program's own words for its version.
using ToolVersions = std::map<std::string, std::string>;

ToolVersions tool_versions(const Flow& flow);

/// As "sta 2.0.17, yosys 0.23".
std::string releases_text(const ToolVersions& versions);
std::string usual_releases(const Flow& flow);

/// The end of a log, for a message.
std::string tail_of(const std::string& log);

/// The number that follows the last `label` in a log, after the next colon.
double figure_after(const std::string& log, std::string_view label);

/// A temporary folder in which tools run, and keep their own temporary files. No script names its
/// path, as ABC's scripts break on a quote, a space or a semicolon.
class Workspace {
 public:
  /// How a script names the folder where it must give a whole path.
  static constexpr const char* kHere = "/proc/self/cwd";

  /// `purpose` follows each tool's name in the monitor's notes.
  Workspace(Monitor& monitor, std::string purpose)
      : monitor_(monitor), purpose_(std::move(purpose)) {}

  [[nodiscard]] std::filesystem::path path_of(std::string_view file) const {
    return folder_.path() / file;
  }
  void write(std::string_view file, std::string_view text) const;
  [[nodiscard]] std::string read(std::string_view file) const;
  /// Returns what the tool printed, and adds that to PROGRAM.log, even if it fails.
  std::string run(const Tool& tool, std::vector<std::string> arguments) const;

 private:
  Monitor& monitor_;
  std::string purpose_;
  TemporaryFolder folder_;
};

}  // namespace aessim
