#include "models/keys/expansion.h"

#include <algorithm>
#include <cstring>

#include "models/cipher/field.h"
#include "models/cipher/kernels.h"

namespace aessim {
namespace {

using Word = std::array<std::uint8_t, 4>;

Word apply_function(const WordRule& rule, Word word, int rcon_byte) {
  if (rule.function == WordRule::Function::copy) return word;
  for (std::uint8_t& byte : word) byte = field::kSbox[byte];
  if (rule.function == WordRule::Function::sub_word) return word;
  Word rotated{word[1], word[2], word[3], word[0]};
  rotated[static_cast<std::size_t>(rcon_byte)] ^= rule.round_constant;
  return rotated;
}

}  // namespace

RoundKeys expand_key(const ExpansionPlan& plan, const std::uint8_t* key, int rcon_byte) {
  std::array<Word, 4 * (kMostRounds + 1)> words{};
  std::memcpy(words.data(), key, 4 * plan.key_words);
  std::size_t next = plan.key_words;
  for (const WordRule& rule : plan.rules) {
    Word word = apply_function(rule, words[rule.mixed], rcon_byte);
    for (std::size_t i = 0; i < word.size(); ++i) word[i] ^= words[rule.base][i];
    words[next++] = word;
  }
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
