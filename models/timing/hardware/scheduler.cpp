#include "models/timing/hardware/scheduler.h"

#include <algorithm>
#include <utility>

#include "models/design/error.h"

namespace aessim {
namespace {

/// Blocks that can wait between the cipher and GHASH, for each lane of either.
constexpr std::size_t kGhashQueueBlocks = 16;

}  // namespace

Scheduler::Scheduler(const Setup& setup, RunStatistics& totals)
    : setup_(setup),
      totals_(totals),
      session_(setup_.job.cipher, setup_.datapath, setup_.job.output, totals),
      admission_(setup_.job.messages, session_, setup_.job.cipher, setup_.design, totals),
      skipped_([this](Cycles arrival) { note_finished(arrival, arrival); }),
      two_passes_(setup_.job.cipher.traits().two_passes),
      hashed_iv_(setup_.job.cipher.iv_hash_steps() != 0),
      waits_for_key_blocks_(setup_.job.cipher.traits().own_blocks_per_key != 0 &&
                            !setup_.job.cipher.traits().ghash) {
  if (setup_.job.cipher.traits().ghash) {
    const HardwareSpec& hardware = setup_.design.hardware;
    const auto lanes = static_cast<std::size_t>(std::max(hardware.lanes, hardware.ghash.lanes));
    ghash_.emplace(hardware.ghash, setup_.job.cipher,
                   setup_.lane_capacity + kGhashQueueBlocks * lanes);
  }
  admission_.fetch(Cycles{0}, skipped_);
}

/// Blocks are given their GHASH steps only when a batch ends or the gate is needed. The times come
/// from the blocks' stamps, so the delay changes nothing.
bool Scheduler::held_by_ghash(Cycles now) {
  if (ghash_->gate() == kNever) hash_in_order(now);
  if (ghash_->gate() <= now || (offer_ == nullptr && !has_candidate(now))) return false;
  hold_ = {Wait::ghash, ghash_->gate()};
  return true;
}

/// Whether some message could give a block now. If none can, it sets the hold.
bool Scheduler::has_candidate(Cycles now) {
  hold_ = ready_.empty() ? hold_on_next_message(now) : Hold{Wait::ghash, ready_.top()->not_before};
  return hold_.until <= now;
}

Hold Scheduler::hold_on_next_message(Cycles now) const {
  if (!admission_.waiting() || awaiting_key_ != nullptr) {
    const bool draining = issuing_messages_ == 0 || (setup_.job.endless && !admission_.waiting());
    return {draining ? Wait::end : Wait::result, kNever};
  }
  // Hashing the next IV needs the multipliers, which are not free until this message has ended.
  if (ghash_ && (hashed_iv_ ? open_messages_ : issuing_messages_) != 0) return {Wait::result};
  if (now < admission_.arrival()) return {Wait::arrival, admission_.arrival()};
  if (now < admission_.handed_over()) return {Wait::host, admission_.handed_over()};
  return {admission_.ready() == kNever ? Wait::key_slot : Wait::expansion, admission_.ready()};
}

bool Scheduler::find_offer(Cycles now) {
  if (!has_candidate(now)) return false;
  if (ready_.empty()) {
    OpenMessage& message = admission_.take();
    ++open_messages_;
    ++issuing_messages_;
    admission_.fetch(now, skipped_);
    if (!start(message)) return has_candidate(now);
    if (hashed_iv_ && !message.new_key) {
      message.not_before = ghash_->hash_iv(now);
      return has_candidate(now);
    }
  }
  OpenMessage& message = *ready_.top();
  const Batch* newest = message.newest_batch;
  if (newest == nullptr || newest->issued == newest->group.count) launch_batch(message);
  offer_ = message.newest_batch;
  return true;
}

/// False if the message must wait for an earlier one to finish its key.
bool Scheduler::start(OpenMessage& message) {
  if (waits_for_key_blocks_ && message.new_key) {
    unfinished_keys_.insert(message.key_number);
  } else if (waits_for_key_blocks_ && unfinished_keys_.count(message.key_number) != 0) {
    awaiting_key_ = &message;
    return false;
  }
  ready_.push(&message);
  return true;
}

void Scheduler::key_blocks_done(OpenMessage& message) {
  message.new_key = false;
  unfinished_keys_.erase(unfinished_keys_.find(message.key_number));
  if (awaiting_key_ != nullptr) start(*std::exchange(awaiting_key_, nullptr));
}

void Scheduler::launch_batch(OpenMessage& message) {
  Batch& batch = setup_.writeback.spare_batch();
  message.stream->prepare(batch.group, setup_.group_blocks);
  if (batch.times.size() < batch.group.count) batch.times.resize(batch.group.count);
  batch.keeps_times = ghash_ || setup_.job.flow != nullptr || first_result_ == kNever;
  batch.issued = 0;
  batch.completed = 0;
  batch.steady_after = ghash_ ? SIZE_MAX : batch.group.chained ? 1 : setup_.lane_capacity;
  if (first_batch_ == nullptr) first_batch_ = &batch;
  batch.message = &message;
  batch.next = nullptr;
  (message.newest_batch != nullptr ? message.newest_batch->next : message.oldest_batch) = &batch;
  message.newest_batch = &batch;
  ++message.batches;
  if (ghash_) to_hash_.push(&batch);
}

void Scheduler::batch_issued() {
  OpenMessage& message = *std::exchange(offer_, nullptr)->message;
  message.all_issued = message.stream->exhausted();
  if (message.all_issued) {
    --issuing_messages_;
    return ready_.pop();
  }
  message.batches_overlapped = message.stream->groups_overlapped();
  message.awaiting_results = message.batches > message.batches_overlapped;
  if (message.awaiting_results) return ready_.pop();
  // What it depends on is complete already, but may not have been given back.
  if (message.batches_overlapped != ModeStream::kAllGroups) setup_.writeback.flush();
}

void Scheduler::pass_pairs(std::size_t pairs) {
  ModeStream& stream = *ready_.top()->stream;
  // The second pass is one group behind the first, and must end up one block behind it again.
  for (const std::size_t most : {pairs - 1, std::size_t{1}, std::size_t{1}, pairs - 1}) {
    setup_.writeback.flush();
    Batch& batch = setup_.writeback.spare_batch();
    stream.prepare(batch.group, most);
    setup_.writeback.add(batch, stream);
  }
  setup_.writeback.flush();
}

void Scheduler::hash_in_order(Cycles now) {
  while (!to_hash_.empty()) {
    Batch& batch = *to_hash_.front();
    const BlockTimes* times = batch.times.data();
    // Blocks complete in order unless there are several lanes.
    std::size_t end = batch.completed;
    if (end != batch.issued && setup_.design.hardware.lanes > 1) {
      for (end = hashed_; times[end].completed != kNever;) ++end;
    }
    for (; hashed_ < std::min(end, batch.group.overhead); ++hashed_) {
      if (std::exchange(batch.message->new_key, false)) {
        ghash_->hash_key_ready(times[hashed_]);
      } else {
        ghash_->begin_message(times[hashed_]);
      }
    }
    ghash_->data_blocks(times + hashed_, end - hashed_);
    hashed_ = end;
    if (end < batch.group.count) return;
    hashed_ = 0;
    to_hash_.pop();
    retire(batch, now);
  }
}

void Scheduler::retire_in_order(OpenMessage& message, Cycles now) {
  for (Batch* batch = message.oldest_batch;
       batch != nullptr && batch->completed == batch->group.count;) {
    retire(*std::exchange(batch, batch->next), now);
  }
}

/// `batch` is the oldest of its message.
void Scheduler::retire(Batch& batch, Cycles now) {
  if (now > kLongestRun) throw InputError("the run would last more than 2^62 cycles");
  OpenMessage& message = *batch.message;
  if (batch.keeps_times) note_results(batch);
  message.oldest_batch = batch.next;
  setup_.writeback.add(batch, *message.stream);
  if (waits_for_key_blocks_ && message.new_key) key_blocks_done(message);
  if (--message.batches == 0) {
    message.newest_batch = nullptr;
    if (message.all_issued) return finish(message, now);
  }
  if (!message.awaiting_results || message.batches > message.batches_overlapped) return;

  message.awaiting_results = false;
  setup_.writeback.flush();
  if (hashed_iv_) message.not_before = ghash_->hash_iv(now);
  ready_.push(&message);
  offer_ = nullptr;
}

void Scheduler::note_results(const Batch& batch) {
  const BlockTimes* times = batch.times.data();
  if (&batch == first_batch_ && !totals_.latency) {
    totals_.latency = times[0].completed - times[0].entered;
  }
  // Blocks enter in order, and one that enters after the first result cannot come before it.
  for (std::size_t i = batch.group.overhead;
       i < batch.group.count && times[i].entered < first_result_; ++i) {
    first_result_ = std::min(first_result_, times[i].completed);
  }
}

void Scheduler::finish(OpenMessage& message, Cycles now) {
  setup_.writeback.finish(std::move(message.stream));
  note_finished(message.arrival, ghash_ ? ghash_->end_message() : now);
  --open_messages_;
  admission_.release(message, now);
}

void Scheduler::note_finished(Cycles arrival, Cycles finished) {
  latencies_.record(finished - arrival);
  if (setup_.job.flow != nullptr) setup_.job.flow->finished(finished);
  if (finished != arrival) totals_.cycles = std::max(totals_.cycles, finished);
}

void Scheduler::conclude() {
  setup_.writeback.flush();
  totals_.message_latency = latencies_.summary();
  if (totals_.blocks > 1) {
    totals_.interval =
        (last_result_ - first_result_).real() / static_cast<double>(totals_.blocks - 1);
  }
}

}  // namespace aessim
