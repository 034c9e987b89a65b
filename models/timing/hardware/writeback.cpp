#include "models/timing/hardware/writeback.h"

#include <algorithm>

namespace aessim {

Writeback::Writeback(std::function<void(Batch&)> transform, std::size_t burst_blocks)
    : transform_(std::move(transform)), burst_blocks_(burst_blocks) {}

void Writeback::add(Batch& batch, ModeStream& stream) {
  if (!transform_) return batches_.give_back(batch);
  if (batch.group.count >= burst_blocks_) flush();
  waiting_.push_back({&batch, &stream, nullptr});
  waiting_blocks_ += batch.group.count;
  if (waiting_blocks_ >= burst_blocks_) flush();
}

void Writeback::finish(std::unique_ptr<ModeStream> stream) {
  if (waiting_.empty()) return stream->finish();
  waiting_.back().finishing = std::move(stream);
}

void Writeback::flush() {
  const Waiting* const end = waiting_.data() + waiting_.size();
  for (const Waiting* first = waiting_.data(); first != end;) {
    const Waiting* other_keys = std::find_if(first + 1, end, [&](const Waiting& next) {
      return next.batch->group.keys != first->batch->group.keys;
    });
    transform_together(first, other_keys);
    first = other_keys;
  }
  for (Waiting& waiting : waiting_) {
    waiting.stream->absorb(waiting.batch->group);
    if (waiting.finishing) waiting.finishing->finish();
    batches_.give_back(*waiting.batch);
  }
  waiting_.clear();
  waiting_blocks_ = 0;
}

void Writeback::transform_together(const Waiting* first, const Waiting* end) {
  if (first + 1 == end) return transform_(*first->batch);
  BlockGroup& joined = joined_.group;
  if (joined.blocks.size() < waiting_blocks_) {
    joined.blocks.resize(waiting_blocks_);
    joined_.times.resize(waiting_blocks_);
  }
  joined.keys = first->batch->group.keys;
  joined.direction = first->batch->group.direction;
  joined.count = 0;
  for (const Waiting* part = first; part != end; ++part) {
    const Batch& batch = *part->batch;
    std::copy_n(batch.group.blocks.data(), batch.group.count, &joined.blocks[joined.count]);
    std::copy_n(batch.times.data(), batch.group.count, &joined_.times[joined.count]);
    joined.count += batch.group.count;
  }
  transform_(joined_);
  const Block* result = joined.blocks.data();
  for (const Waiting* part = first; part != end; ++part) {
    BlockGroup& group = part->batch->group;
    std::copy_n(result, group.count, group.blocks.data());
    result += group.count;
  }
}

}  // namespace aessim
