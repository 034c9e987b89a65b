#include "sim/technology/liberty.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <map>
#include <vector>

#include "models/design/error.h"
#include "sim/io/text_file.h"
#include "sim/text/words.h"

namespace aessim {
namespace {

constexpr Bytes kLargestLibrary{std::uint64_t{1} << 30};
constexpr int kDeepestGroup = 32;

/// `kind (name) { attribute : value; ... }`
struct Group {
  std::string_view kind;
  std::string_view name;
  std::map<std::string_view, std::string_view> attributes{};
  std::vector<Group> groups{};
  std::size_t end = 0;  ///< Just past its `}` in the file.

  [[nodiscard]] std::string_view operator[](std::string_view attribute) const {
    const auto found = attributes.find(attribute);
    return found == attributes.end() ? "" : found->second;
  }
};

class LibertyParser {
 public:
  LibertyParser(std::string_view text, std::string path) : text_(text), path_(std::move(path)) {}

  Group library() {
    if (next() != "library" || next() != "(") fail("it should start with `library (NAME) {`");
    Group library{"library", arguments()};
    if (next() != "{") fail("`{` should follow the library's name");
    read_body(library, 0);
    return library;
  }

 private:
  [[noreturn]] void fail(std::string_view why) const {
    throw InputError(fmt::format("{}:{}: this is not a Liberty file: {}", path_,
                                 1 + std::count(text_.begin(), text_.begin() + at_, '\n'), why));
  }

  void skip_past(std::string_view end) {
    const std::size_t found = text_.find(end, at_);
    at_ = found == std::string_view::npos ? text_.size() : found + end.size();
  }

  /// A mark, a word, or a string with its quotes. Empty at the end.
  std::string_view next() {
    for (;;) {
      at_ = std::min(text_.find_first_not_of(" \t\n\f\\", at_), text_.size());
      const std::string_view start = text_.substr(at_, 2);
      if (start != "/*" && start != "//") break;
      at_ += 2;
      skip_past(start == "/*" ? "*/" : "\n");
    }
    if (at_ == text_.size()) return {};
    const std::size_t first = at_++;
    if (text_[first] == '"') {
      skip_past("\"");
    } else if (std::string_view("(){}:;,").find(text_[first]) == std::string_view::npos) {
      at_ = std::min(text_.find_first_of("(){}:;,\" \t\n\\", at_), text_.size());
    }
    return text_.substr(first, at_ - first);
  }

  std::string_view next_within() {
    const std::string_view token = next();
    if (token.empty()) fail("it ends before its last `}`");
    return token;
  }

  static std::string_view unquoted(std::string_view token) {
    return token.front() == '"' ? token.substr(1, token.size() - 2) : token;
  }

  /// Reads up to `)`, and gives the first.
  std::string_view arguments() {
    std::string_view first;
    for (std::string_view token = next_within(); token != ")"; token = next_within()) {
      if (first.empty()) first = unquoted(token);
    }
    return first;
  }

  /// What is neither an attribute nor a group is left for the tools to judge.
  void read_body(Group& group, int depth) {
    if (depth > kDeepestGroup) fail("its groups are nested too deeply");
    Group inner;
    std::string_view word;
    for (std::string_view token = next_within(); token != "}"; token = next_within()) {
      if (token == ":") {
        group.attributes[word] = unquoted(next_within());
      } else if (token == "(") {
        inner = {word, arguments()};
      } else if (token == "{") {
        read_body(inner, depth + 1);
        inner.end = at_;
        if (inner.kind == "cell" || inner.kind == "pin" || inner.kind == "ff")
          group.groups.push_back(inner);
        inner = {};
      } else {
        word = token;
      }
    }
  }

  std::string_view text_;
  std::string path_;
  std::size_t at_ = 0;
};

/// A function with its names as `x`, its ANDs left out, and `+` for OR, such as `!(xx)`.
std::string shape_of(std::string_view function) {
  std::string shape;
  bool in_name = false;
  for (const char letter : function) {
    const bool names = std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
    if (names && !in_name) shape += 'x';
    if (!names && letter != ' ' && letter != '&' && letter != '*')
      shape += letter == '|' ? '+' : letter;
    in_name = names;
  }
  for (const std::string_view term : {"x", "!x", "x'"}) {
    const std::string bracketed = fmt::format("({})", term);
    for (std::size_t at = 0; (at = shape.find(bracketed)) != std::string::npos;)
      shape.replace(at, bracketed.size(), term);
  }
  return shape;
}

bool is_nand2(std::string_view function) {
  const std::string shape = shape_of(function);
  for (const std::string_view way : {"!(xx)", "(xx)'", "!x+!x", "x'+x'"}) {
    if (shape == way || shape == fmt::format("({})", way)) return true;
  }
  return false;
}

bool is_plain(std::string_view function) { return shape_of(function) == "x"; }

struct Cell {
  std::string_view name;
  double area = 0;
  std::vector<const Group*> outputs{};
  const Group* flip_flop = nullptr;

  [[nodiscard]] bool computes(bool (*is_wanted)(std::string_view)) const {
    return flip_flop == nullptr && outputs.size() == 1 && (*outputs[0])["three_state"].empty() &&
           is_wanted((*outputs[0])["function"]);
  }
};

/// The smallest first.
std::vector<Cell> usable_cells(const Group& library) {
  std::vector<Cell> cells;
  for (const Group& group : library.groups) {
    Cell cell{group.name, std::strtod(std::string(group["area"]).c_str(), nullptr)};
    int inputs = 0;
    for (const Group& part : group.groups) {
      if (part.kind == "ff") cell.flip_flop = &part;
      if (part["direction"] == "output") cell.outputs.push_back(&part);
      if (part["direction"] == "input") ++inputs;
    }
    // A latch's output is as plain as a buffer's, but it has a second input.
    const bool is_latch = inputs != 1 && cell.computes(is_plain);
    if (cell.area > 0 && !cell.outputs.empty() && !is_latch && group["dont_use"] != "true" &&
        group["pad_cell"] != "true")
      cells.push_back(std::move(cell));
  }
  std::stable_sort(cells.begin(), cells.end(),
                   [](const Cell& a, const Cell& b) { return a.area < b.area; });
  return cells;
}

}  // namespace

CellLibrary read_liberty(const std::filesystem::path& file) {
  CellLibrary read;
  read.text = read_text_file(file.string(), kLargestLibrary);
  const Group library = LibertyParser(read.text, file.string()).library();
  const std::vector<Cell> cells = usable_cells(library);
  const auto smallest = [&](const char* kind, const auto& is_one) -> const Cell& {
    const auto found = std::find_if(cells.begin(), cells.end(), is_one);
    if (found != cells.end()) return *found;
    throw InputError(
        fmt::format("{}: the library has no {}. It needs one that has an area and is not dont_use",
                    file.string(), kind));
  };
  const Cell& flip_flop = smallest("flip-flop on the rising edge", [](const Cell& cell) {
    return cell.flip_flop != nullptr && is_plain((*cell.flip_flop)["clocked_on"]);
  });
  read.flip_flop = flip_flop.name;
  read.flip_flop_output = flip_flop.outputs.front()->name;
  read.nand2_area =
      smallest("two-input NAND", [](const Cell& cell) { return cell.computes(is_nand2); }).area;
  read.buffer = smallest("buffer", [](const Cell& cell) { return cell.computes(is_plain); }).name;

  const std::string unit = folded(library["time_unit"]);
  if (const double count = std::strtod(unit.c_str(), nullptr); count > 0)
    read.time_unit_ns = unit.find("ps") == std::string::npos ? count : count / 1000;
  // ABC would take a pad for a strong buffer. Blanking it keeps the lines' numbers.
  for (const Group& cell : library.groups) {
    if (cell["pad_cell"] != "true" || cell.kind != "cell") continue;
    std::replace_if(
        read.text.begin() + (cell.kind.data() - read.text.data()),
        read.text.begin() + static_cast<std::ptrdiff_t>(cell.end),
        [](char letter) { return letter != '\n'; }, ' ');
  }
  return read;
}

}  // namespace aessim
