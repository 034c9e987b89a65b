#include "models/cipher/fused_steps.h"

#include <algorithm>

namespace aessim {

std::vector<RoundStep> cipher_steps(int rounds) {
  using T = Transformation;
  std::vector<RoundStep> steps{{T::add_round_key, 0}};
  for (int round = 1; round <= rounds; ++round) {
    for (const T step : {T::sub_bytes, T::shift_rows, T::mix_columns, T::add_round_key}) {
      if (step != T::mix_columns || round < rounds) steps.push_back({step, round});
    }
  }
  return steps;
}

FusedSteps::FusedSteps(const std::vector<RoundStep>& steps, const Kernels& kernels)
    : kernels_(&kernels) {
  using T = Transformation;
  // A row for each keyless Transformation, in its order.
  const std::array singles{&kernels.sub_bytes, &kernels.shift_rows, &kernels.mix_columns};
  for (std::size_t i = 0; i < steps.size();) {
    const auto is = [&](std::size_t ahead, T wanted) {
      return i + ahead < steps.size() && steps[i + ahead].transformation == wanted;
    };
    // One changes bytes and the other moves them, so their order makes no difference.
    const bool opens_round = (is(0, T::sub_bytes) && is(1, T::shift_rows)) ||
                             (is(0, T::shift_rows) && is(1, T::sub_bytes));
    const std::size_t keyed = is(2, T::mix_columns) ? 3 : 2;
    if (opens_round && is(keyed, T::add_round_key)) {
      add_round(steps[i + keyed].round, keyed == 3);
      i += keyed + 1;
    } else if (is(0, T::add_round_key)) {
      passes_.push_back({nullptr, steps[i++].round, {true, 0, false}});
    } else {
      passes_.push_back({singles.at(static_cast<std::size_t>(steps[i++].transformation)), 0, {}});
    }
  }
}

void FusedSteps::add_round(int round, bool mixes) {
  if (passes_.empty() || passes_.back().single != nullptr || passes_.back().span.ends ||
      passes_.back().next_round() != round) {
    passes_.push_back({nullptr, round, {}});
  }
  RoundSpan& span = passes_.back().span;
  span.whole_rounds += mixes ? 1 : 0;
  span.ends = !mixes;
}

void FusedSteps::apply(BlockRuns runs) const {
  // Short enough for the turns of several chains to be in the CPU at once.
  constexpr std::size_t kLinksInTurn = 2;
  constexpr std::size_t kMostChains = 32;
  std::array<const BlockRun*, kMostChains> chains;
  std::size_t unfinished = 0;
  for (const BlockRun& run : runs) {
    if (!run.chained) {
      apply_to_each(run, run.blocks, run.count);
    } else if (unfinished < chains.size()) {
      chains[unfinished++] = &run;
    } else {
      apply_to_links(run, 0, run.count);
    }
  }
  for (std::size_t done = 0; unfinished != 0; done += kLinksInTurn) {
    if (unfinished == 1) return apply_to_links(*chains[0], done, chains[0]->count - done);
    for (std::size_t i = unfinished; i-- > 0;) {
      const std::size_t left = chains[i]->count - done;
      apply_to_links(*chains[i], done, std::min(left, kLinksInTurn));
      if (left <= kLinksInTurn) chains[i] = chains[--unfinished];
    }
  }
}

void FusedSteps::apply_to_each(const BlockRun& run, Block* blocks, std::size_t count) const {
  const auto way = static_cast<std::size_t>(run.direction);
  for (const Pass& pass : passes_) {
    if (pass.single != nullptr) {
      (*pass.single)[way](blocks, count);
    } else {
      kernels_->rounds[way](blocks, count, &run.keys->of(pass.first_round), pass.span);
    }
  }
}

void FusedSteps::apply_to_links(const BlockRun& run, std::size_t first, std::size_t count) const {
  static constexpr Block kNoResult{};
  if (passes_.size() == 1 && passes_[0].single == nullptr) {
    return kernels_->chained_rounds(run.blocks + first, count,
                                    &run.keys->of(passes_[0].first_round), passes_[0].span,
                                    first == 0 ? kNoResult : run.blocks[first - 1]);
  }
  for (Block *link = run.blocks + first, *end = link + count; link != end; ++link) {
    if (link != run.blocks) *link = *link ^ link[-1];
    apply_to_each(run, link, 1);
  }
}

}  // namespace aessim
