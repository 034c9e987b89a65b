#include "models/cipher/kernels.h"

#include <gtest/gtest.h>

#include <random>

#include "models/cipher/hex.h"
#include "models/keys/expansion.h"
#include "tests/support/oracle.h"

namespace aessim {
namespace {

std::vector<Block> random_blocks(std::size_t count, std::mt19937& random) {
  std::vector<Block> blocks(count);
  for (Block& block : blocks) {
    for (std::uint8_t& byte : block) byte = static_cast<std::uint8_t>(random());
  }
  return blocks;
}

Block block_from(const std::string& hex) {
  Block block{};
  std::copy_n(test::bytes_from(hex).begin(), block.size(), block.begin());
  return block;
}

TEST(Kernels, ThePortableSetIsAlwaysThere) {
  EXPECT_EQ(available_kernels().back()->name, "portable");
}

TEST(Kernels, EachTransformationMatchesTheFirstRoundOfFips197) {
  const std::array<std::pair<Kernels::Pair Kernels::*, std::string>, 3> steps{{
      {&Kernels::sub_bytes, "d42711aee0bf98f1b8b45de51e415230"},
      {&Kernels::shift_rows, "d4bf5d30e0b452aeb84111f11e2798e5"},
      {&Kernels::mix_columns, "046681e5e0cb199a48f8d37a2806264c"},
  }};
  for (const Kernels* kernels : available_kernels()) {
    Block state = block_from("193de3bea0f4e22b9ac68d2ae9f84808");
    for (const auto& [step, expected] : steps) {
      const Block before = state;
      (kernels->*step)[0](&state, 1);
      EXPECT_EQ(to_hex(state), expected) << kernels->name;
      Block undone = state;
      (kernels->*step)[1](&undone, 1);
      EXPECT_EQ(undone, before) << kernels->name;
    }
  }
}

TEST(Kernels, ComposeToOpenSslsCipherAtEveryBurstLength) {
  std::mt19937 random(1);
  for (const Kernels* kernels : available_kernels()) {
    for (std::size_t count = 1; count < 40; ++count) {
      CipherSpec cipher;
      cipher.direction = static_cast<Direction>(count % 2);
      cipher.key_bits = 128 + 64 * static_cast<int>(count % 3);
      const std::vector<Block> key = random_blocks(2, random);
      cipher.key.assign(bytes_of(key.data()), bytes_of(key.data()) + cipher.key_bits / 8);
      RoundKeys keys =
          expand_key(plan_expansion(KeyVariant::standard, cipher.key_bits), cipher.key.data(), 0);
      if (cipher.direction == Direction::decrypt) keys = inverse_cipher_keys(keys);

      std::vector<Block> blocks = random_blocks(count, random);
      const ByteString input(bytes_of(blocks.data()), bytes_of(blocks.data() + count));
      kernels->add_round_key(blocks.data(), count, keys.of(0));
      for (int round = 1; round <= keys.rounds; ++round) {
        kernels->sub_bytes[count % 2](blocks.data(), count);
        kernels->shift_rows[count % 2](blocks.data(), count);
        if (round < keys.rounds) kernels->mix_columns[count % 2](blocks.data(), count);
        kernels->add_round_key(blocks.data(), count, keys.of(round));
      }
      EXPECT_EQ(to_hex(bytes_of(blocks.data()), input.size()),
                to_hex(test::openssl_answer(cipher, input).output))
          << kernels->name;
    }
  }
}

TEST(Kernels, GhashMatchesTestCaseTwoOfTheGcmSpecification) {
  const GhashKey key = make_ghash_key(block_from("66e94bd4ef8a2c3b884cfa59ca342b2e"));
  const std::array blocks{block_from("0388dace60b6a392f328c2b971b2fe78"),
                          block_from("00000000000000000000000000000080")};
  for (const Kernels* kernels : available_kernels()) {
    Block sum{};
    kernels->ghash(key, sum, blocks.data(), blocks.size());
    EXPECT_EQ(to_hex(sum), "f38cbb1ad69223dcc3457ae5b6b0f885") << kernels->name;
  }
}

TEST(Kernels, GhashWithPowersOfHAgreesWithOneStepAtATime) {
  std::mt19937 random(2);
  for (std::size_t count = 0; count < 52; ++count) {
    const std::vector<Block> blocks = random_blocks(count + 2, random);
    const GhashKey key = make_ghash_key(blocks[count]);
    Block expected = blocks[count + 1];
    portable_kernels().ghash(key, expected, blocks.data(), count);
    for (const Kernels* kernels : available_kernels()) {
      Block sum = blocks[count + 1];
      kernels->ghash(key, sum, blocks.data(), count);
      EXPECT_EQ(sum, expected) << kernels->name << ", " << count << " blocks";
    }
  }
}

}  // namespace
}  // namespace aessim
