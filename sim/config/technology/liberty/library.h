#pragma once

#include <set>

#include "sim/config/technology/liberty/files.h"
#include "sim/config/technology/liberty/units.h"

namespace aessim {

struct PinLevel {
  std::string pin;
  bool level = true;
};

struct LatchCell {
  std::string name;
  PinLevel opens;
  std::string data;
  std::string output;
  /// What keeps it from being cleared or set.
  std::vector<PinLevel> ties;
};

/// 0 if it gives none.
double area_of_cell(const LibertyGroup& cell);

/// What a flow needs to know of a library of standard cells. Each cell is the smallest of its kind.
class CellLibrary {
 public:
  /// Throws InputError if the files are not Liberty, or lack one of these cells.
  explicit CellLibrary(const LibertyFiles& files);
  CellLibrary(const CellLibrary&) = delete;
  CellLibrary& operator=(const CellLibrary&) = delete;

  /// The cells that Yosys and ABC may use, without their power.
  [[nodiscard]] std::string mapping_text() const;
  /// The library with these cells alone.
  [[nodiscard]] std::string text_with(const std::set<std::string, std::less<>>& cells) const;

  const JoinedLiberty joined;
  const LibertyGroup groups;
  const LibertyUnits units;
  double nand2_area = 0;
  double nand2_femtofarads = 0;  ///< Of one input.
  std::string buffer;
  std::string flip_flop;  ///< On the rising edge.
  std::string flip_flop_output;
  std::optional<LatchCell> latch;  ///< Only clock gates need one.
};

}  // namespace aessim
