#include "models/design/expansion_plan.h"

#include <algorithm>

#include "models/cipher/field.h"

namespace aessim {
namespace {

struct VariantShape {
  bool first_word;  ///< T takes the word a key's length back, not the one just made.
  bool forked;      ///< The later half of the round keys comes from a second branch.
};

/// A row for each KeyVariant, in its order.
constexpr std::array<VariantShape, kNames<KeyVariant>.size()> kVariantShapes{{
    {false, false},
    {true, false},
    {false, true},
    {true, true},
}};

VariantShape shape_of(KeyVariant variant) {
  return kVariantShapes.at(static_cast<std::size_t>(variant));
}

std::uint8_t round_constant(std::size_t number) {
  std::uint8_t constant = 1;
  for (; number > 1; --number) constant = field::times_x(constant);
  return constant;
}

/// Appends `count` words that follow the key in an expansion of their own.
void add_branch(ExpansionPlan& plan, std::size_t count, std::size_t first_constant,
                bool first_word) {
  const std::size_t nk = plan.key_words;
  const std::size_t earlier = plan.rules.size();
  const auto placed = [&](std::size_t i) { return i < nk ? i : i + earlier; };
  for (std::size_t i = nk; i < nk + count; ++i) {
    WordRule rule{placed(i - nk), placed(i - 1)};
    if (i % nk == 0) {
      rule.function = WordRule::Function::rotate_sub_rcon;
      rule.round_constant = round_constant(first_constant + i / nk - 1);
      if (first_word) rule.mixed = rule.base;
    } else if (nk == 8 && i % nk == 4) {
      rule.function = WordRule::Function::sub_word;
    }
    plan.rules.push_back(rule);
  }
}

}  // namespace

ExpansionPlan plan_expansion(KeyVariant variant, int key_bits) {
  const VariantShape shape = shape_of(variant);
  ExpansionPlan plan;
  plan.key_words = static_cast<std::size_t>(key_bits / 32);
  plan.rounds = rounds_for(key_bits);
  plan.serial_round_keys = shape.forked ? plan.rounds / 2 : plan.rounds;

  const std::size_t nk = plan.key_words;
  const auto all_words = 4 * (static_cast<std::size_t>(plan.rounds) + 1);
  const auto first_branch_end = 4 * (static_cast<std::size_t>(plan.serial_round_keys) + 1);
  add_branch(plan, first_branch_end - nk, 1, shape.first_word);
  if (shape.forked) {
    add_branch(plan, all_words - first_branch_end, (first_branch_end + nk - 1) / nk,
               shape.first_word);
    plan.rules[first_branch_end - nk].mixed = 2;
  }
  return plan;
}

bool reversible(KeyVariant variant) { return !shape_of(variant).first_word; }

std::vector<Cycles> word_by_word_times(const ExpansionPlan& plan) {
  std::vector<Cycles> words(plan.key_words);
  for (const WordRule& rule : plan.rules) {
    words.push_back(std::max(words[rule.base], words[rule.mixed]) + Cycles{1});
  }
  std::vector<Cycles> round_keys;
  for (auto word = words.begin(); word != words.end(); word += 4) {
    round_keys.push_back(*std::max_element(word, word + 4));
  }
  return round_keys;
}

Cycles expansion_cycles(const ExpansionPlan& plan, KeyStep step) {
  if (step == KeyStep::round_key) return Cycles{static_cast<std::uint64_t>(plan.serial_round_keys)};
  const std::vector<Cycles> times = word_by_word_times(plan);
  return *std::max_element(times.begin(), times.end());
}

}  // namespace aessim
