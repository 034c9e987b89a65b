#include "models/circuits/keys/key_moves.h"

namespace aessim::circuits {

std::vector<KeyMove> key_moves(const ExpansionPlan& plan) {
  const std::size_t nk = plan.key_words;
  const auto serial = static_cast<std::size_t>(plan.serial_round_keys);
  const std::size_t first_branch_rules = 4 * (serial + 1) - nk;
  std::vector<KeyMove> moves(static_cast<std::size_t>(plan.rounds));
  for (std::size_t i = 0; i < plan.rules.size(); ++i) {
    const WordRule& rule = plan.rules[i];
    if (rule.function == WordRule::Function::copy) continue;
    const std::size_t earlier = i < first_branch_rules ? 0 : first_branch_rules;
    const std::size_t made = i - earlier;
    const std::size_t mixed = rule.mixed < nk ? rule.mixed : rule.mixed - earlier;
    moves[(earlier == 0 ? 0 : serial) + made / 4] = {static_cast<int>(made % 4),
                                                     mixed - made / 4 * 4, rule.round_constant};
  }
  // Unless the key has six words, such a move makes only words past the schedule's end. It may do
  // anything that can be undone, and is cheapest as a copy of the first.
  for (KeyMove& move : moves) {
    if (move.word == KeyMove::kNoWord && nk != 6) move = moves.front();
  }
  return moves;
}

}  // namespace aessim::circuits
