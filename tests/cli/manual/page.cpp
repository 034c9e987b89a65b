#include "tests/cli/manual/page.h"

#include <algorithm>
#include <set>
#include <sstream>

#include "tests/support/paths.h"

namespace aessim::test {
namespace {

std::string comment_in(const std::string& line) {
  const std::string opening = "<!--";
  const std::size_t start = line.find(opening);
  if (start == std::string::npos) return "";
  const std::string rest = line.substr(start + opening.size());
  return without_margins(rest.substr(0, rest.find("-->")));
}

}  // namespace

Page::Page(std::filesystem::path path) : file(std::move(path)) {
  std::istringstream text(contents(file));
  bool in_block = false;
  std::size_t indent = 0;
  int number = 0;
  for (std::string line, previous; std::getline(text, line); previous = line) {
    ++number;
    if (without_margins(line).rfind("```", 0) == 0) {
      in_block = !in_block;
      indent = line.find('`');
      if (in_block) blocks.push_back({without_margins(line).substr(3), comment_in(previous), {}});
    } else if (in_block) {
      blocks.back().lines.push_back({number, line.substr(std::min(indent, line.size()))});
    } else {
      prose.push_back({number, line});
    }
  }
}

std::string Page::where(const PageLine& line) const {
  return file.lexically_relative(source_folder()).string() + ":" + std::to_string(line.number);
}

std::vector<Page> manual_pages() {
  std::set<std::filesystem::path> files{source_folder() / "README.md"};
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(source_folder() / "docs")) {
    if (entry.path().extension() == ".md") files.insert(entry.path());
  }
  return {files.begin(), files.end()};
}

std::string without_margins(const std::string& text) {
  const std::size_t first = text.find_first_not_of(' ');
  if (first == std::string::npos) return "";
  return text.substr(first, text.find_last_not_of(' ') + 1 - first);
}

}  // namespace aessim::test
