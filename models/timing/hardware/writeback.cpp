#include "models/timing/hardware/writeback.h"

namespace aessim {

void Writeback::add(Batch& batch, ModeStream& stream) {
  constexpr std::size_t kMostWaiting = 32;
  if (!carrier_) return give_back(batch, stream);
  const BlockRun run = batch.group.run();
  if (waiting_.empty() && !run.chained) {
    carrier_(batch.lane, {&run, 1});
    return give_back(batch, stream);
  }
  waiting_.push_back({&batch, &stream, nullptr});
  runs_.push_back(run);
  if (waiting_.size() == kMostWaiting) carry_waiting();
}

void Writeback::finish(std::unique_ptr<ModeStream> stream) {
  if (waiting_.empty()) return stream->finish();
  waiting_.back().finishing = std::move(stream);
}

void Writeback::carry_waiting() {
  carrier_(waiting_.front().batch->lane, {runs_.data(), runs_.size()});
  for (Waiting& waiting : waiting_) {
    give_back(*waiting.batch, *waiting.stream);
    if (waiting.finishing) waiting.finishing->finish();
  }
  waiting_.clear();
  runs_.clear();
}

void Writeback::give_back(Batch& batch, ModeStream& stream) {
  stream.absorb(batch.group);
  batches_.give_back(batch);
}

}  // namespace aessim
