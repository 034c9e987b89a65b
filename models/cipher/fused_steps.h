#pragma once

#include <vector>

#include "models/cipher/block_run.h"
#include "models/cipher/kernels.h"

namespace aessim {

/// A transformation, and the round that it is applied in.
struct RoundStep {
  Transformation transformation = Transformation::add_round_key;
  int round = 0;

  bool operator==(const RoundStep& other) const {
    return transformation == other.transformation && round == other.round;
  }
};

/// FIPS-197's steps. The equivalent inverse cipher has the same.
std::vector<RoundStep> cipher_steps(int rounds);

/// Does what any list of steps does, whether or not that is AES, in as few passes over the data as
/// it can. Steps that make up rounds share a pass, and each other step has its own.
class FusedSteps {
 public:
  explicit FusedSteps(const std::vector<RoundStep>& steps = {},
                      const Kernels& kernels = active_kernels());

  /// Chains take turns, so that the CPU can work on one while another waits for its last result.
  void apply(BlockRuns runs) const;

  [[nodiscard]] std::size_t passes() const { return passes_.size(); }

 private:
  struct Pass {
    /// A keyless transformation on its own, or else null.
    const Kernels::Pair* single = nullptr;
    int first_round = 0;
    RoundSpan span;

    /// The round whose key would be used next.
    [[nodiscard]] int next_round() const {
      return first_round + (span.whitens ? 1 : 0) + span.whole_rounds;
    }
  };

  void add_round(int round, bool mixes);
  void apply_to_each(const BlockRun& run, Block* blocks, std::size_t count) const;
  void apply_to_links(const BlockRun& run, std::size_t first, std::size_t count) const;

  const Kernels* kernels_;
  std::vector<Pass> passes_;
};

}  // namespace aessim
