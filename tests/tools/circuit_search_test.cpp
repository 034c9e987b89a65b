#include <gtest/gtest.h>

#include "models/cipher/field.h"
#include "tools/circuit_search/annealing.h"
#include "tools/circuit_search/first_circuits.h"

namespace aessim::search {
namespace {

std::uint32_t result_of(const GateList& circuit, std::uint32_t x) {
  std::vector<std::uint32_t> nets(circuit.inputs);
  for (std::size_t bit = 0; bit < nets.size(); ++bit) nets[bit] = x >> bit;
  const auto choice = [](std::uint32_t select, std::uint32_t high, std::uint32_t low) {
    return (select & 1) != 0 ? high : low;
  };
  for (const circuits::found::Gate& gate : circuit.gates) nets.push_back(gate.of(nets, choice));
  std::uint32_t result = 0;
  for (std::size_t bit = 0; bit < circuit.outputs.size(); ++bit)
    result |= (nets[circuit.outputs[bit]] & 1) << bit;
  return result;
}

TEST(CircuitSearch, ShrinksAnSboxAndKeepsItsTable) {
  for (const bool inverse : {false, true}) {
    const GateList first = first_sboxes(inverse).front();
    const GateList found = annealed(first, {10'000, 28, 1.0, 0.5});
    EXPECT_LT(area_of(found), area_of(first));
    EXPECT_LE(depth_of(found), 28);
    for (unsigned byte = 0; byte < 256; ++byte)
      ASSERT_EQ(result_of(found, byte), (inverse ? field::kInverseSbox : field::kSbox)[byte]);
  }
}

TEST(CircuitSearch, ShrinksALinearMapAndKeepsIt) {
  const GateList first = first_mix_column();
  const GateList found = annealed(first, {20'000, 6, 1.2, 0.7});
  EXPECT_LT(found.gates.size(), 108U);                   // As a textbook has it.
  EXPECT_EQ(result_of(found, 0xd4bf5d30), 0x046681e5U);  // FIPS 197, appendix B.
  for (int bit = 0; bit < 32; ++bit)
    EXPECT_EQ(result_of(found, 1U << bit), result_of(first, 1U << bit));
}

}  // namespace
}  // namespace aessim::search
