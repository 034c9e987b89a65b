#include "sim/report/wording.h"

#include <fmt/format.h>

#include <cmath>
#include <initializer_list>

namespace aessim {
namespace {

/// Each of `units` is a thousand times the one before, and `amount` is in the first.
std::string in_best_unit(double amount, std::initializer_list<std::string_view> units) {
  const std::string_view* unit = units.begin();
  for (; amount >= 1000 && unit + 1 != units.end(); ++unit) amount /= 1000;
  return fmt::format("{} {}", rounded(amount), *unit);
}

}  // namespace

std::string grouped(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string rounded(double number) {
  if (number < 999.95 || number > 1e19) return fmt::format("{:.4g}", number);
  return grouped(static_cast<std::uint64_t>(std::round(number)));
}

std::string duration_text(double seconds) {
  return in_best_unit(seconds * 1e9, {"ns", "us", "ms", "s"});
}

std::string frequency_text(double hertz) {
  return in_best_unit(hertz, {"Hz", "kHz", "MHz", "GHz"});
}

std::string share_bar(double solid, double dashed) {
  constexpr int kWidth = 20;
  std::string bar(static_cast<std::size_t>(std::round(kWidth * solid)), '#');
  bar.resize(static_cast<std::size_t>(std::round(kWidth * (solid + dashed))), '-');
  return fmt::format("|{:<{}}|", bar, kWidth);
}

std::string report_line(std::string_view label, std::string_view value) {
  return fmt::format("  {:<16} {}\n", label, value);
}

}  // namespace aessim
