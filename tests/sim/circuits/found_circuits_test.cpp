#include <gtest/gtest.h>

#include "models/cipher/field.h"
#include "models/circuits/found/circuits.h"
#include "models/circuits/round/linear.h"
#include "models/circuits/sbox/sbox.h"
#include "models/netlist/evaluator.h"

namespace aessim::circuits {
namespace {

/// Calls `check` with a module's evaluator, for each direction of each way to build it.
template <typename Build, typename Check>
void in_each_direction(const Build& build, const Check& check) {
  for (const auto& [built, decrypts] : {std::pair{Directions::encrypt, false},
                                        {Directions::decrypt, true},
                                        {Directions::both, false},
                                        {Directions::both, true}}) {
    netlist::Evaluator module(build(built));
    module.set(module.pin("decrypt"), decrypts ? 1 : 0);
    check(module, decrypts);
  }
}

TEST(FoundCircuits, TheCompactSboxIsRightForEveryByte) {
  in_each_direction([](Directions built) { return sbox_module(sbox_style("compact"), 0, built); },
                    [](netlist::Evaluator& sbox, bool decrypts) {
                      for (unsigned byte = 0; byte < 256; ++byte) {
                        sbox.set("x", byte);
                        ASSERT_EQ(sbox.get("y"),
                                  (decrypts ? field::kInverseSbox : field::kSbox)[byte]);
                      }
                    });
}

/// FIPS 197, equations 5.7 and 5.14.
std::uint32_t mixed(std::uint32_t column, bool inverse) {
  const auto row = inverse ? std::array<std::uint8_t, 4>{14, 11, 13, 9}
                           : std::array<std::uint8_t, 4>{2, 3, 1, 1};
  std::uint32_t result = 0;
  for (unsigned to = 0; to < 4; ++to) {
    result <<= 8;
    for (unsigned from = 0; from < 4; ++from)
      result ^= field::multiply(row[(from + 4 - to) % 4],
                                static_cast<std::uint8_t>(column >> (24 - 8 * from)));
  }
  return result;
}

/// It has only XORs, so zero and the single bits settle every other column.
TEST(FoundCircuits, TheCompactMixColumnsIsRightForEveryColumn) {
  ASSERT_EQ(mixed(0xd4bf5d30, false), 0x046681e5U);  // FIPS 197, appendix B.
  for (const found::Gate& gate : found::mix_column().gates)
    EXPECT_EQ(gate.uninverted(), found::kXor);
  in_each_direction([](Directions built) { return mix_column_module(built, true); },
                    [](netlist::Evaluator& column, bool decrypts) {
                      for (int bit = 0; bit <= 32; ++bit) {
                        const auto x = static_cast<std::uint32_t>(std::uint64_t{1} << bit);
                        column.set("x", x);
                        ASSERT_EQ(column.get("y"), mixed(x, decrypts));
                      }
                    });
}

TEST(FoundCircuits, AreAsSmallAsTheManualSays) {
  EXPECT_LE(found::sbox().gates.size(), 100U);
  EXPECT_LE(found::inverse_sbox().gates.size(), 101U);
  // Each side has a multiplexer for each bit.
  EXPECT_LE(found::sbox().gates.size() + 2 * (found::inverse_affine().gates.size() + 8), 140U);
  EXPECT_LE(found::mix_column().gates.size(), 91U);
}

}  // namespace
}  // namespace aessim::circuits
