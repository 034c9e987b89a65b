#include "models/circuits/target_memory.h"

#include <fmt/format.h>

#include <cstdio>

namespace aessim::circuits {

std::string RamShape::row() const {
  return fmt::format("{}_ram_{}x{}", block ? "block" : "lut", words, bits);
}

std::optional<RamShape> RamShape::of_row(std::string_view row) {
  constexpr std::string_view kInfix = "_ram_";
  const std::size_t infix = row.find(kInfix);
  if (infix == std::string_view::npos) return std::nullopt;
  unsigned words = 0;
  unsigned bits = 0;
  std::sscanf(std::string(row.substr(infix + kInfix.size())).c_str(), "%6ux%4u", &words, &bits);
  const RamShape shape{row.front() == 'b', words, static_cast<int>(bits)};
  const bool sound =
      words > 1 && (words & (words - 1)) == 0 && shape.bits > 0 && shape.row() == row;
  return sound ? std::optional(shape) : std::nullopt;
}

}  // namespace aessim::circuits
