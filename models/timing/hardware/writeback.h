#pragma once

#include <functional>

#include "models/timing/hardware/batch.h"

namespace aessim {

/// Gives completed batches back to their modes, in order. Timing never depends on data, so short
/// batches can wait here until there are enough for a worthwhile burst.
class Writeback {
 public:
  /// `transform` turns a batch's inputs into its outputs. Batchs wait until they hold
  /// `burst_blocks` between them; with 0, none waits. A run without data has no `transform`.
  Writeback(std::function<void(Batch&)> transform, std::size_t burst_blocks);

  /// A batch to fill, which comes back through `add`.
  Batch& spare_batch() { return batches_.take(); }
  void add(Batch& batch, ModeStream& stream);
  /// Finishes a message, once its batches have been given back.
  void finish(std::unique_ptr<ModeStream> stream);
  /// Lets nothing wait any longer, as a result is needed.
  void flush();

 private:
  struct Waiting {
    Batch* batch;
    ModeStream* stream;
    std::unique_ptr<ModeStream> finishing;
  };

  /// Sends waiting batches that share their keys through the units as one.
  void transform_together(const Waiting* first, const Waiting* end);

  std::function<void(Batch&)> transform_;
  std::size_t burst_blocks_;
  Pool<Batch> batches_;
  std::vector<Waiting> waiting_;
  std::size_t waiting_blocks_ = 0;
  Batch joined_;
};

}  // namespace aessim
