#include "sim/config/technology/liberty/library.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "models/design/error.h"
#include "sim/config/technology/liberty/function.h"
#include "sim/support/text/words.h"

namespace aessim {
namespace {

using Group = LibertyGroup;

/// ABC's mapper takes no wider gate.
constexpr std::size_t kMostGateInputs = 6;

/// A function over the names in it, which take bits in the order in which they come. One that is
/// malformed has no names.
struct PinFunction {
  explicit PinFunction(std::string_view text) {
    try {
      truth = truth_of(text, [&](std::string_view name) {
        const auto place = std::find(names.begin(), names.end(), name) - names.begin();
        if (place == static_cast<std::ptrdiff_t>(names.size())) names.push_back(name);
        return truth_of_bit(static_cast<std::size_t>(place) % kMostStateBits);
      });
    } catch (const InputError&) {
      names.clear();
    }
  }

  std::vector<std::string_view> names;
  Truth truth;
};

/// A function that is one pin, or its inverse.
std::optional<PinLevel> lone_pin(std::string_view text) {
  const PinFunction function(text);
  if (function.names.size() != 1 || function.truth[0] == function.truth[1]) return std::nullopt;
  return PinLevel{std::string(function.names.front()), function.truth[1]};
}

bool is_plain(std::string_view text) { return lone_pin(text).value_or(PinLevel{"", false}).level; }

bool is_nand2(std::string_view text) {
  const PinFunction function(text);
  return function.names.size() == 2 && function.truth == ~(truth_of_bit(0) & truth_of_bit(1));
}

std::size_t inputs_of(const Group& cell) {
  std::size_t inputs = 0;
  for (const Group& pin : cell.groups) {
    if (pin.kind == "pin" && pin["direction"] == "input") inputs += pin.arguments.size();
  }
  return inputs;
}

/// ABC's mapper counts any cell as one level. So it would favour these, which are often slower than
/// two XORs, and by how much is hard to foresee.
bool is_xor3(const Group& cell) {
  const Truth sum = truth_of_bit(0) ^ truth_of_bit(1) ^ truth_of_bit(2);
  return inputs_of(cell) == 3 &&
         std::any_of(cell.groups.begin(), cell.groups.end(), [&](const Group& pin) {
           if (pin["function"].empty()) return false;
           const Truth truth = PinFunction(pin["function"]).truth;
           return truth == sum || truth == ~sum;
         });
}

bool may_map(const Group& cell) {
  return !is_xor3(cell) && folded(cell["dont_use"]) != "true" && cell.find("bus") == nullptr &&
         cell.find("bundle") == nullptr && inputs_of(cell) <= kMostGateInputs;
}

struct Cell {
  std::string_view name;
  double area = 0;
  std::vector<const Group*> outputs{};
  const Group* flip_flop = nullptr;
  double input_capacitance = 0;

  [[nodiscard]] bool computes(bool (*is_wanted)(std::string_view)) const {
    return flip_flop == nullptr && outputs.size() == 1 && (*outputs[0])["three_state"].empty() &&
           is_wanted((*outputs[0])["function"]);
  }
};

/// The smallest first.
std::vector<Cell> usable_cells(const Group& library) {
  std::vector<Cell> cells;
  for (const Group& group : library.groups) {
    if (group.kind != "cell" || !may_map(group)) continue;
    Cell cell{group.name(), area_of_cell(group), {}, group.find("ff")};
    for (const Group& pin : group.groups) {
      if (pin.kind == "pin" && pin["direction"] == "output") cell.outputs.push_back(&pin);
      if (pin.kind == "pin" && pin["direction"] == "input")
        cell.input_capacitance = std::strtod(std::string(pin["capacitance"]).c_str(), nullptr);
    }
    // A latch's output is as plain as a buffer's, but it has a second input.
    const bool is_latch = inputs_of(group) != 1 && cell.computes(is_plain);
    if (cell.area > 0 && !cell.outputs.empty() && !is_latch) cells.push_back(std::move(cell));
  }
  std::stable_sort(cells.begin(), cells.end(),
                   [](const Cell& a, const Cell& b) { return a.area < b.area; });
  return cells;
}

std::optional<LatchCell> as_latch(const Group& cell) {
  const Group* latch = cell.find("latch");
  if (latch == nullptr || !may_map(cell)) return std::nullopt;
  const std::optional<PinLevel> opens = lone_pin((*latch)["enable"]);
  const std::optional<PinLevel> data = lone_pin((*latch)["data_in"]);
  if (!opens || !data || !data->level) return std::nullopt;
  LatchCell found{std::string(cell.name()), *opens, data->pin, {}, {}};
  for (const char* forces : {"clear", "preset"}) {
    if (const auto pin = lone_pin((*latch)[forces])) found.ties.push_back({pin->pin, !pin->level});
  }
  for (const Group& pin : cell.groups) {
    const std::optional<PinLevel> gives = lone_pin(pin["function"]);
    if (gives && gives->level && gives->pin == latch->name()) found.output = pin.name();
  }
  if (found.output.empty() || inputs_of(cell) != 2 + found.ties.size()) return std::nullopt;
  return found;
}

/// An area of 0 is let through, as that is what OSU's libraries give their latch.
std::optional<LatchCell> smallest_latch(const Group& library) {
  std::optional<LatchCell> smallest;
  double least = 0;
  for (const Group& cell : library.groups) {
    std::optional<LatchCell> latch = as_latch(cell);
    if (!latch || (smallest && area_of_cell(cell) >= least)) continue;
    smallest = std::move(latch);
    least = area_of_cell(cell);
  }
  return smallest;
}

/// Without indentation and empty lines, which are much of a library. OpenSTA needs a space between
/// a number and a comment.
std::string squeezed(const std::string& text) {
  std::string kept = "\n";
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (kept.back() == '\n' && (text[at] == ' ' || text[at] == '\n')) continue;
    if (text[at] == '/' && text[at + 1] == '*') kept += ' ';
    kept += text[at];
  }
  return kept.erase(0, 1);
}

}  // namespace

double area_of_cell(const LibertyGroup& cell) {
  return std::strtod(std::string(cell["area"]).c_str(), nullptr);
}

CellLibrary::CellLibrary(const LibertyFiles& files)
    : joined(join_liberty(files)),
      groups(parse_liberty(joined.text, files.names())),
      units(groups) {
  const std::vector<Cell> cells = usable_cells(groups);
  const auto smallest = [&](const char* kind, const auto& is_one) -> const Cell& {
    const auto found = std::find_if(cells.begin(), cells.end(), is_one);
    if (found != cells.end()) return *found;
    throw InputError(
        fmt::format("{}: the library has no {}. It needs one that has an area and is not dont_use. "
                    "If it comes in several files, give them all",
                    files.names(), kind));
  };
  const Cell& stores = smallest("flip-flop on the rising edge", [](const Cell& cell) {
    return cell.flip_flop != nullptr && is_plain((*cell.flip_flop)["clocked_on"]);
  });
  flip_flop = stores.name;
  flip_flop_output = stores.outputs.front()->name();
  const Cell& nand2 =
      smallest("two-input NAND", [](const Cell& cell) { return cell.computes(is_nand2); });
  nand2_area = nand2.area;
  nand2_femtofarads = 1000 * units.picofarads * nand2.input_capacitance;
  buffer = smallest("buffer", [](const Cell& cell) { return cell.computes(is_plain); }).name;
  latch = smallest_latch(groups);
}

std::string CellLibrary::mapping_text() const {
  TextEdits edits;
  for (const Group& cell : groups.groups) {
    if (cell.kind != "cell") continue;
    if (!may_map(cell)) {
      edits.replace(cell.text, "");
      continue;
    }
    for (const Group& part : cell.groups) {
      if (part.kind == "leakage_power") edits.replace(part.text, "");
      for (const Group& table : part.groups) {
        if (table.kind == "internal_power") edits.replace(table.text, "");
      }
    }
  }
  return squeezed(edits.applied_to(joined.text));
}

std::string CellLibrary::text_with(const std::set<std::string, std::less<>>& cells) const {
  TextEdits edits;
  for (const Group& cell : groups.groups) {
    if (cell.kind == "cell" && cells.count(cell.name()) == 0) edits.replace(cell.text, "");
  }
  return squeezed(edits.applied_to(joined.text));
}

}  // namespace aessim
