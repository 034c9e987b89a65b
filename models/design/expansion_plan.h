#pragma once

#include <vector>

#include "models/cipher/block.h"
#include "models/design/cipher_spec.h"

namespace aessim {

/// How one word is made: word `base` XOR a function of word `mixed`. Both index ExpansionPlan's
/// words, where the key's own words come first.
struct WordRule {
  enum class Function { copy, sub_word, rotate_sub_rcon };

  std::size_t base = 0;
  std::size_t mixed = 0;
  Function function = Function::copy;
  std::uint8_t round_constant = 0;
};

/// A key schedule as a graph of words. Values, timing and cost are all read from it.
struct ExpansionPlan {
  std::size_t key_words = 4;
  int rounds = 10;
  /// The rule for word `key_words + i` of the expanded key.
  std::vector<WordRule> rules;
  /// How many round keys after the first are made one after another, in the longest branch.
  int serial_round_keys = 10;
};

ExpansionPlan plan_expansion(KeyVariant variant, int key_bits);

/// Whether the schedule can be run backwards from its last words.
bool reversible(KeyVariant variant);

/// For each round key, the cycles from the start of an expansion a word at a time until it is
/// whole.
std::vector<Cycles> word_by_word_times(const ExpansionPlan& plan);

/// The length of one whole expansion, without `setup_cycles`.
Cycles expansion_cycles(const ExpansionPlan& plan, KeyStep step);

}  // namespace aessim
