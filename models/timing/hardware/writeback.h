#pragma once

#include <functional>

#include "models/timing/hardware/batch.h"

namespace aessim {

/// Sends blocks through the units of a lane.
using Carrier = std::function<void(std::size_t lane, BlockRuns)>;

/// Has the data of completed batches carried through the cipher, and gives them back to their
/// modes, in order. Timing never depends on data, so the chains of several messages can wait here
/// to be carried together.
class Writeback {
 public:
  /// There is no `carrier` if the data has moved already, or if the run has none.
  explicit Writeback(Carrier carrier) : carrier_(std::move(carrier)) {}

  /// A batch to fill, which comes back through `add`.
  Batch& spare_batch() { return batches_.take(); }
  void add(Batch& batch, ModeStream& stream);
  /// Finishes a message, just after its last batch has been added.
  void finish(std::unique_ptr<ModeStream> stream);
  /// Lets nothing wait any longer, as a result is needed.
  void flush() {
    if (!waiting_.empty()) carry_waiting();
  }

 private:
  struct Waiting {
    Batch* batch;
    ModeStream* stream;
    std::unique_ptr<ModeStream> finishing;
  };

  void carry_waiting();
  void give_back(Batch& batch, ModeStream& stream);

  Carrier carrier_;
  Pool<Batch> batches_;
  std::vector<Waiting> waiting_;
  std::vector<BlockRun> runs_;  ///< For each that is waiting.
};

}  // namespace aessim
