// Prints models/circuits/found/circuits.cpp. The seeds are fixed, and it takes about ten minutes.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/circuit_search/annealing.h"
#include "tools/circuit_search/first_circuits.h"

namespace aessim::search {
namespace {

/// Prints the smallest result of so many walks, which start from each of `firsts` in turn.
void search(const char* name, const std::vector<GateList>& firsts, std::uint32_t walks,
            Annealing annealing) {
  GateList best = firsts.front();
  for (annealing.seed = 1; annealing.seed <= walks; ++annealing.seed) {
    const GateList found = annealed(firsts[(annealing.seed - 1) % firsts.size()], annealing);
    fmt::print(stderr, "{}, walk {}: {} gates, area {}, depth {}\n", name, annealing.seed,
               found.gates.size(), area_of(found), depth_of(found));
    if (area_of(found) < area_of(best)) best = found;
  }
  constexpr std::array kNames{"kXor", "kXnor", "kAnd", "kNand", "kOr", "kNor", "kMux", "kNmux"};
  fmt::print(
      "\n// {} gates, {} deep.\nconst GateList& {}() {{\n  static const GateList circuit{{{}, {{",
      best.gates.size(), depth_of(best), name, best.inputs);
  std::size_t printed = 0;
  for (const circuits::found::Gate& gate : best.gates) {
    fmt::print("{}{{{}, {{{}}}}},", printed++ % 4 == 0 ? "\n      " : " ", kNames[gate.kind],
               fmt::join(gate.from.begin(), gate.from.begin() + gate.inputs(), ", "));
  }
  fmt::print("\n  }}, {{");
  printed = 0;
  for (const circuits::found::Net output : best.outputs)
    fmt::print("{}{},", printed++ % 16 == 0 ? "\n      " : " ", output);
  fmt::print("\n  }}}};\n  return circuit;\n}}\n");
}

}  // namespace
}  // namespace aessim::search

int main() {
  using namespace aessim::search;
  fmt::print(
      "// Written by ./dev circuits. Do not edit.\n\n"
      "#include \"models/circuits/found/circuits.h\"\n\n"
      "namespace aessim::circuits::found {{\n// clang-format off\n");
  search("inverse_affine", {first_inverse_affine()}, 1, {50'000, 3, 1.3, 0.7});
  search("sbox", first_sboxes(false), 24, {150'000, 25, 1.0, 0.5});
  search("inverse_sbox", first_sboxes(true), 24, {150'000, 25, 1.0, 0.5});
  search("mix_column", {first_mix_column()}, 3, {1'500'000, 6, 1.2, 0.7});
  fmt::print("\n// clang-format on\n}}  // namespace aessim::circuits::found\n");
}
