#include "models/keys/expansion.h"

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <cstring>

#include "models/cipher/field.h"
#include "models/cipher/kernels.h"

namespace aessim {
namespace {

/// Byte 0 is the lowest.
using Word = std::uint32_t;

Word apply_function(const WordRule& rule, Word word, int rcon_byte) {
  if (rule.function == WordRule::Function::copy) return word;
  Word substituted = 0;
  for (int bit = 0; bit < 32; bit += 8)
    substituted |= Word{field::kSbox[word >> bit & 0xff]} << bit;
  if (rule.function == WordRule::Function::sub_word) return substituted;
  return (substituted >> 8 | substituted << 24) ^ Word { rule.round_constant } << 8 * rcon_byte;
}

}  // namespace

RoundKeys expand_key(const ExpansionPlan& plan, const std::uint8_t* key, int rcon_byte) {
  std::array<Word, 4 * (kMostRounds + 1)> words{};
  for (std::size_t i = 0; i < plan.key_words; ++i)
    words[i] = boost::endian::load_little_u32(key + 4 * i);
  std::size_t next = plan.key_words;
  for (const WordRule& rule : plan.rules) {
    words[next++] = words[rule.base] ^ apply_function(rule, words[rule.mixed], rcon_byte);
  }
  for (Word& word : words) boost::endian::native_to_little_inplace(word);
  RoundKeys expanded;
  expanded.rounds = plan.rounds;
  std::memcpy(expanded.keys.data(), words.data(), sizeof words);
  return expanded;
}

RoundKeys inverse_cipher_keys(const RoundKeys& forward) {
  RoundKeys inverse = forward;
  std::reverse(inverse.keys.begin(), inverse.keys.begin() + inverse.rounds + 1);
  active_kernels().mix_columns[static_cast<std::size_t>(Direction::decrypt)](
      &inverse.keys[1], static_cast<std::size_t>(inverse.rounds - 1));
  return inverse;
}

RoundKeys round_keys_for(Direction direction, const ExpansionPlan& plan, const std::uint8_t* key,
                         int rcon_byte) {
  const RoundKeys forward = expand_key(plan, key, rcon_byte);
  return direction == Direction::encrypt ? forward : inverse_cipher_keys(forward);
}

}  // namespace aessim
