#pragma once

#include <boost/align/aligned_allocator.hpp>
#include <vector>

#include "models/cipher/block_run.h"

namespace aessim {

/// Aligned to a cache line, which the widest kernels load at once.
using BlockBuffer = std::vector<Block, boost::alignment::aligned_allocator<Block, 64>>;

/// Blocks of one message. Unless they are chained, they may overlap in any way.
struct BlockGroup {
  /// The cipher's inputs. The machine turns the first `count` into its outputs, in place. Here and
  /// in `masks`, the mode has one more to spare.
  BlockBuffer blocks;
  std::size_t count = 0;
  /// How many of the first blocks are the mode's own (H, J0, a tweak), and not data.
  std::size_t overhead = 0;
  /// Those are a second pass over data blocks of other groups.
  bool second_pass = false;
  /// There are several, and each waits for the result before it, with which the machine XORs it.
  bool chained = false;
  Direction direction = Direction::encrypt;
  const RoundKeys* keys = nullptr;
  std::size_t data_bytes = 0;  ///< Taken from the message.

  /// The mode's notes to itself: what to XOR with each output, and which of its steps this is.
  BlockBuffer masks;
  int step = 0;

  [[nodiscard]] BlockRun run() { return {blocks.data(), count, keys, direction, chained}; }
};

/// One message under one mode: which blocks the cipher must process, what each depends on, and what
/// becomes of the results. It knows nothing of time. In a run without data, groups have their
/// counts but no blocks.
class ModeStream {
 public:
  static constexpr std::size_t kAllGroups = SIZE_MAX;

  virtual ~ModeStream() = default;

  /// Whether every group has been prepared.
  virtual bool exhausted() = 0;
  /// How many of the latest groups the next does not depend on. It can only be prepared once all
  /// before those have been absorbed.
  virtual std::size_t groups_overlapped() = 0;
  /// In a mode of two passes: how many data blocks are still to start their first, if from here on
  /// groups of the first pass and of the second take turns. Otherwise 0.
  [[nodiscard]] virtual std::uint64_t pairs_ahead() const { return 0; }
  /// Fills `group` with the next blocks: at least one, and at most `most_data_blocks` of data,
  /// which must be the same throughout the message unless the mode makes two passes.
  virtual void prepare(BlockGroup& group, std::size_t most_data_blocks) = 0;
  /// Takes the cipher's outputs, in the order in which the groups were prepared. The first group
  /// under a new key must also come before any group of that key's later messages.
  virtual void absorb(BlockGroup& group) = 0;
  /// Ends the message, once it is exhausted and every group has been absorbed.
  virtual void finish() = 0;
};

}  // namespace aessim
