#include "models/cipher/fused_steps.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace aessim {
namespace {

class FusedStepsTest : public testing::Test {
 protected:
  std::size_t below(std::size_t limit) { return random_() % limit; }

  void fill(Block* blocks, std::size_t count) {
    std::generate_n(bytes_of(blocks), count * kBlockBytes,
                    [&] { return static_cast<std::uint8_t>(random_()); });
  }

  /// AES, with up to three steps dropped, doubled, swapped or given another round's key.
  std::vector<RoundStep> miswired_steps(int rounds) {
    std::vector<RoundStep> steps = cipher_steps(rounds);
    for (std::size_t faults = below(4); faults > 0; --faults) {
      const auto at = steps.begin() + static_cast<int>(below(steps.size() - 1));
      const std::size_t fault = below(4);
      if (fault == 0) steps.erase(at);
      if (fault == 1) steps.insert(at, RoundStep(*at));
      if (fault == 2) std::iter_swap(at, at + 1);
      if (fault == 3) at->round = static_cast<int>(below(static_cast<std::size_t>(rounds)));
    }
    return steps;
  }

  static void apply_one_by_one(const std::vector<RoundStep>& steps, const BlockRun& run) {
    const Kernels& kernels = portable_kernels();
    const auto way = static_cast<std::size_t>(run.direction);
    for (Block* block = run.blocks; block != run.blocks + run.count; ++block) {
      if (run.chained && block != run.blocks) *block = *block ^ block[-1];
      for (const auto& [unit, round] : steps) {
        if (unit == Transformation::sub_bytes) kernels.sub_bytes[way](block, 1);
        if (unit == Transformation::shift_rows) kernels.shift_rows[way](block, 1);
        if (unit == Transformation::mix_columns) kernels.mix_columns[way](block, 1);
        if (unit == Transformation::add_round_key) *block = *block ^ run.keys->of(round);
      }
    }
  }

 private:
  std::mt19937 random_{3};
};

TEST_F(FusedStepsTest, AesTakesOnePassAndAFaultTakesMore) {
  std::vector<RoundStep> steps = cipher_steps(14);
  EXPECT_EQ(FusedSteps(steps).passes(), 1U);
  std::swap(steps[1], steps[2]);
  EXPECT_EQ(FusedSteps(steps).passes(), 1U) << "SubBytes and ShiftRows commute";
  std::swap(steps[3], steps[4]);
  EXPECT_EQ(FusedSteps(steps).passes(), 3U);
}

TEST_F(FusedStepsTest, AnyStepsDoWhatTheyDoOneByOne) {
  for (int trial = 0; trial < 150; ++trial) {
    const int rounds = 10 + 2 * (trial % 3);
    const std::vector<RoundStep> steps = miswired_steps(rounds);
    std::vector<RoundKeys> keys(2, RoundKeys{rounds});
    for (RoundKeys& each : keys) fill(each.keys.data(), each.keys.size());

    // The runs lie end to end, so one that writes past its last block spoils the next.
    std::vector<BlockRun> runs(trial % 10 == 0 ? 70 : 1 + below(4));
    std::size_t total = 0;
    for (BlockRun& run : runs) {
      const bool chained = below(3) != 0;
      const auto direction = static_cast<Direction>(chained ? 0 : below(2));
      run = {nullptr, 1 + below(runs.size() > 4 ? 6 : 70), &keys[below(2)], direction, chained};
      total += run.count;
    }
    std::vector<Block> input(total + 4);
    fill(input.data(), input.size());
    const auto runs_over = [&](std::vector<Block>& blocks) {
      Block* next = blocks.data();
      for (BlockRun& run : runs) run.blocks = std::exchange(next, next + run.count);
      return BlockRuns{runs.data(), runs.size()};
    };

    std::vector<Block> expected = input;
    for (const BlockRun& run : runs_over(expected)) apply_one_by_one(steps, run);
    for (const Kernels* kernels : available_kernels()) {
      std::vector<Block> blocks = input;
      FusedSteps(steps, *kernels).apply(runs_over(blocks));
      EXPECT_TRUE(blocks == expected) << kernels->name << ", trial " << trial;
    }
  }
}

}  // namespace
}  // namespace aessim
