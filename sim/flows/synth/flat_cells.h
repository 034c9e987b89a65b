#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace aessim {

/// A whole design in standard cells, with no modules left. Yosys takes several times as long to
/// flatten and write a large one as it takes to map it.
struct FlatCells {
  /// 0 and 1 are the constants.
  using Net = std::uint32_t;

  struct Cell {
    std::string kind;
    std::vector<std::pair<std::string, Net>> pins;
    /// Where it is in the design's hierarchy. Only registers keep theirs.
    std::string name{};
  };

  struct Port {
    std::string name;
    bool is_input = true;
    std::vector<Net> nets;  ///< From the lowest bit up.
  };

  /// From what Yosys's `write_json` wrote of a hierarchy. Throws InputError.
  explicit FlatCells(const std::filesystem::path& file);

  [[nodiscard]] std::string verilog() const;
  /// As Yosys would write it.
  [[nodiscard]] std::string json() const;

  std::string top;
  std::vector<Port> ports;
  std::vector<Cell> cells;
  Net nets = 2;
};

}  // namespace aessim
