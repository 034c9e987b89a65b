#include "models/keys/expansion.h"

#include <gtest/gtest.h>

#include "models/cipher/hex.h"
#include "models/keys/key_slots.h"
#include "tests/support/oracle.h"

namespace aessim {
namespace {

RoundKeys expanded(KeyVariant variant, const std::string& key, int rcon_byte) {
  const int key_bits = static_cast<int>(4 * key.size());
  return expand_key(plan_expansion(variant, key_bits), test::bytes_from(key).data(), rcon_byte);
}

TEST(KeyExpansion, EndsAsInAppendixAOfFips197) {
  for (const auto& [key, last] :
       {std::pair{"2b7e151628aed2a6abf7158809cf4f3c", "d014f9a8c9ee2589e13f0cc8b6630ca6"},
        {"8e73b0f7da0e6452c810f32b809079e562f8ead2522c6b7b", "e98ba06f448c773c8ecc720401002202"},
        {"603deb1015ca71be2b73aef0857d77811f352c073b6108d72d9810a30914dff4",
         "fe4890d1e6188d0b046df344706c631e"}}) {
    const RoundKeys keys = expanded(KeyVariant::standard, key, 0);
    EXPECT_EQ(to_hex(keys.of(keys.rounds)), last);
  }
}

/// Manoj Kumar and Karthigaikumar (2021) print each key last word first.
std::vector<std::string> as_printed(KeyVariant variant) {
  const RoundKeys keys = expanded(variant, "124c8cb4af1f997b1e2157eeb9cef3df", 2);
  std::vector<std::string> lines;
  for (int round = 1; round <= keys.rounds; ++round) {
    const std::string hex = to_hex(keys.of(round));
    lines.push_back(hex.substr(24) + hex.substr(16, 8) + hex.substr(8, 8) + hex.substr(0, 8));
  }
  return lines;
}

TEST(KeyExpansion, GivesFiguresFourAndFiveOfManojKumarAndKarthigaikumar) {
  std::vector<std::string> figure{
      "91b12ea8287fdd77365e8a99994113e2", "dee0aa254f51848d672e59fa5170d363",
      "46439f2c98a33509d7f2b184b0dce87e", "a3158a85e55615a97df520a0aa079124",
      "c8cfa9a26bda23278e8c368ef379162e", "5433b0cd9cfc196ff7263a4879aa0cc6",
      "85a4620cd197d2c14d6bcbaeba4df1e6", "eabff4126f1b961ebe8c44dff3e78f71",
      "c0707b252acf8f3745d41929fb585df6", "0512b977c562c252efad4d65aa79544c"};
  EXPECT_EQ(as_printed(KeyVariant::standard), figure);
  figure.resize(5);
  figure.insert(figure.end(),
                {"e7e7b98c5e294a5340081dbdef1784c6", "82874e306560f7bc3b49bdef7b41a052",
                 "b0c0202232476e12572799ae6c6e2441", "03797b38b3b95b1a81fe3508d6d9aca6",
                 "51c688f752bff3cfe106a8d560f89ddd"});
  EXPECT_EQ(as_printed(KeyVariant::fork_join), figure);
}

TEST(KeyExpansion, TakesTheDocumentedCycles) {
  constexpr std::array<std::uint64_t, 4> kByRoundKey{10, 10, 5, 5};
  constexpr std::array<std::uint64_t, 4> kByWord{40, 13, 20, 8};
  for (std::size_t variant = 0; variant < 4; ++variant) {
    const ExpansionPlan plan = plan_expansion(static_cast<KeyVariant>(variant), 128);
    EXPECT_EQ(expansion_cycles(plan, KeyStep::round_key).count(), kByRoundKey[variant]);
    EXPECT_EQ(expansion_cycles(plan, KeyStep::word).count(), kByWord[variant]);
  }
  EXPECT_EQ(expansion_cycles(plan_expansion(KeyVariant::standard, 256), KeyStep::word).count(),
            52U);
}

TEST(KeySlots, GiveUpTheLeastRecentlyUsedOnceItHasNoUsers) {
  NumberedKeySlots slots(2);
  slots.store(0, nullptr);
  NumberedKeySlots::Slot& second = slots.store(1, nullptr);
  ASSERT_NE(slots.find(0), nullptr);
  second.users = 1;
  EXPECT_FALSE(slots.can_store());
  second.users = 0;
  ASSERT_TRUE(slots.can_store());
  slots.store(2, nullptr);
  EXPECT_EQ(slots.find(1), nullptr);
  EXPECT_NE(slots.find(0), nullptr);
}

}  // namespace
}  // namespace aessim
