// Runs the commands that the manual shows. A page's blocks run in order, in a folder of its own.

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "tests/cli/manual/page.h"
#include "tests/support/paths.h"
#include "tests/support/program.h"

namespace aessim::test {
namespace {

bool begins_with(const std::string& text, const std::string& start) {
  return text.rfind(start, 0) == 0;
}

bool begins_with_any(const std::string& text, const std::vector<std::string>& starts) {
  return std::any_of(starts.begin(), starts.end(),
                     [&](const std::string& start) { return begins_with(text, start); });
}

/// What follows `start` in the block's comment, or nothing if that begins otherwise.
std::string comment_after(const CodeBlock& block, const std::string& start) {
  return begins_with(block.comment, start) ? block.comment.substr(start.size()) : "";
}

/// The test that runs a block's commands, as "Suite.Name", if this one does not.
std::string other_test(const CodeBlock& block) { return comment_after(block, "Tested by "); }

/// Options that make each of a block's commands quick.
std::string added_options(const CodeBlock& block) { return comment_after(block, "The test adds"); }

/// Joins each line that ends in a backslash to the next.
std::vector<PageLine> whole_lines(const CodeBlock& block) {
  std::vector<PageLine> lines;
  for (const PageLine& line : block.lines) {
    if (!lines.empty() && !lines.back().text.empty() && lines.back().text.back() == '\\') {
      lines.back().text += '\n' + line.text;
    } else {
      lines.push_back(line);
    }
  }
  return lines;
}

/// Leaves out a variable that is set for the command.
std::string program_onwards(const std::string& command) {
  return begins_with(command, "AESSIM_") ? command.substr(command.find(' ') + 1) : command;
}

/// Commands that fetch, build, install or test the project are not run.
bool sets_up(const std::string& command) {
  return begins_with_any(program_onwards(command),
                         {"./dev ", "build/tests/", "git ", "cmake ", "ctest ", "sudo ", ".ci/run",
                          "pip ", "python3 -m venv "});
}

/// Standard error is folded into `out`, as a terminal shows it.
Outcome run_in(const std::string& folder, const std::string& script) {
  scratch_file("script.sh", script);
  return shell("PATH=$(dirname \"$AESSIM\"):$PATH; cd " + folder + " && bash -e ../script.sh 2>&1");
}

int check_sh_block(const Page& page, const CodeBlock& block, const std::string& folder) {
  std::string script;
  bool after_set_up = false;
  for (const PageLine& line : whole_lines(block)) {
    after_set_up = sets_up(line.text) || (after_set_up && begins_with(line.text, "cd "));
    if (!after_set_up) script += line.text + added_options(block) + '\n';
  }
  if (script.empty()) return 0;
  const Outcome outcome = run_in(folder, script);
  const std::size_t shown = std::min<std::size_t>(outcome.out.size(), 1000);
  EXPECT_EQ(outcome.status, 0) << page.where(block.lines.front()) << ":\n"
                               << script << outcome.out.substr(outcome.out.size() - shown);
  return 1;
}

/// The lines shown must appear in order, though others may come between. "..." ends a line early.
void check_transcript(const Page& page, const PageLine& command, const std::vector<PageLine>& shown,
                      const std::string& folder) {
  const Outcome outcome = run_in(folder, command.text);
  const bool shows_error = std::any_of(shown.begin(), shown.end(), [](const PageLine& line) {
    return begins_with(line.text, "aessim: error:");
  });
  EXPECT_LE(outcome.status, shows_error ? 2 : 1) << page.where(command) << ":\n" << outcome.out;
  std::istringstream printed(outcome.out);
  for (const PageLine& line : shown) {
    std::string wanted = without_margins(line.text);
    const bool cut = wanted.size() >= 3 && wanted.substr(wanted.size() - 3) == "...";
    if (cut) wanted.resize(wanted.size() - 3);
    if (wanted.empty()) continue;
    bool found = false;
    for (std::string text; !found && std::getline(printed, text);) {
      found = cut ? begins_with(without_margins(text), wanted) : without_margins(text) == wanted;
    }
    ASSERT_TRUE(found) << page.where(line) << " shows\n"
                       << line.text << "\nbut the command prints\n"
                       << outcome.out;
  }
}

int check_console_block(const Page& page, const CodeBlock& block, const std::string& folder) {
  const std::vector<PageLine> lines = whole_lines(block);
  const auto is_command = [](const PageLine& line) { return begins_with(line.text, "$ "); };
  EXPECT_TRUE(!lines.empty() && is_command(lines.front()))
      << page.file << " has a console block that does not start with '$ '";
  int commands = 0;
  for (auto line = std::find_if(lines.begin(), lines.end(), is_command); line != lines.end();) {
    const auto next = std::find_if(line + 1, lines.end(), is_command);
    const PageLine command{line->number, line->text.substr(2)};
    if (!sets_up(command.text)) {
      check_transcript(page, {command.number, command.text + added_options(block)},
                       {line + 1, next}, folder);
      ++commands;
    }
    line = next;
  }
  return commands;
}

TEST(Manual, EveryCommandRunsAndPrintsWhatIsShown) {
  for (const char* tool : {"gnuplot", "openssl", "iverilog", "verilator", "yosys"}) {
    if (!has_tool(tool)) GTEST_SKIP() << "needs " << tool;
  }
  const char* only = std::getenv("AESSIM_PAGE");
  int checked = 0;
  for (const Page& page : manual_pages()) {
    if (only != nullptr && page.file.filename() != only) continue;
    const std::string folder = page.file.stem();
    std::filesystem::create_directory(scratch_path(folder));
    std::filesystem::copy(source_folder() / "configs", scratch_path(folder + "/configs"),
                          std::filesystem::copy_options::recursive);
    for (const CodeBlock& block : page.blocks) {
      if (!other_test(block).empty()) continue;
      if (block.language == "sh") checked += check_sh_block(page, block, folder);
      if (block.language == "console") checked += check_console_block(page, block, folder);
    }
    std::filesystem::remove_all(scratch_path(folder));
  }
  EXPECT_GT(checked, 0);
}

bool test_exists(std::string name) {
  const std::size_t dot = name.find('.');
  if (dot == std::string::npos) return false;
  name.replace(dot, 1, ", ");
  return shell("grep -rqF '(" + name + ")' '" + (source_folder() / "tests").string() + "'")
             .status == 0;
}

TEST(Manual, NoCommandEscapesTheTests) {
  for (const Page& page : manual_pages()) {
    for (const CodeBlock& block : page.blocks) {
      if (const std::string test = other_test(block); !test.empty()) {
        EXPECT_TRUE(test_exists(test)) << page.file << " names the missing test " << test;
        continue;
      }
      if (block.language == "sh" || block.language == "console") continue;
      for (const PageLine& line : block.lines) {
        EXPECT_FALSE(begins_with_any(program_onwards(without_margins(line.text)),
                                     {"$ ", "aessim ", "build/aessim ", "cd ", "iverilog ",
                                      "verilator ", "yosys ", "openssl "}))
            << page.where(line) << " is a command. Put it in an sh or console block.";
      }
    }
  }
}

}  // namespace
}  // namespace aessim::test
