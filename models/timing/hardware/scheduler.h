#pragma once

#include <functional>
#include <queue>
#include <set>

#include "models/design/design.h"
#include "models/timing/hardware/admission.h"
#include "models/timing/hardware/ghash_timing.h"
#include "models/timing/hardware/waits.h"
#include "models/timing/hardware/writeback.h"
#include "models/timing/job.h"
#include "models/traffic/latency_recorder.h"

namespace aessim {

/// Decides which block is on offer to the lanes, and collects the results. The oldest message with
/// a block that waits for nothing goes first. GCM's messages go strictly in turn, as GHASH takes
/// them so. In other modes, a message does not start until its key's own blocks are done. Every
/// decision follows from a block entering or completing, never from being asked, so the engines
/// agree although they wake at different times.
class Scheduler {
 public:
  struct Setup {
    const Design& design;
    const Job& job;
    const Datapath* datapath;
    std::size_t lane_capacity;  ///< The most that the lanes can hold.
    std::size_t group_blocks;
    Writeback& writeback;
  };

  Scheduler(const Setup& setup, RunStatistics& totals);

  /// Whether a block is on offer. If one is, a lane must `take` it; if not, `hold` says why.
  [[gnu::always_inline]] bool offers(Cycles now) {
    if (ghash_ && ghash_->gate() > now && held_by_ghash(now)) return false;
    return offer_ != nullptr || find_offer(now);
  }

  [[gnu::always_inline]] BlockRef take(Cycles now, std::size_t lane) {
    const BlockRef block{offer_, offer_->issued++};
    offer_->times[block.index] = {now, kNever, lane};
    if (ghash_) ghash_->block_issued();
    if (offer_->issued == offer_->group.count) batch_issued();
    return block;
  }

  void complete(BlockRef block, Cycles now) {
    Batch& batch = *block.batch;
    batch.times[block.index].completed = now;
    if (++batch.completed < batch.group.count) return;
    if (ghash_) {
      hash_in_order(now);
    } else {
      retire_in_order(*batch.message, now);
    }
  }

  /// The batch on offer, if the lanes may by now hold no other, and only they can hold it up.
  [[nodiscard]] Batch* steady_batch() const {
    return offer_ != nullptr && offer_->issued >= offer_->steady_after ? offer_ : nullptr;
  }

  [[nodiscard]] const Hold& hold() const { return hold_; }
  [[nodiscard]] bool done() const { return open_messages_ == 0 && !admission_.waiting(); }
  /// Null unless the mode has a GHASH.
  [[nodiscard]] const GhashTiming* ghash() const { return ghash_ ? &*ghash_ : nullptr; }
  /// Completes the totals, once the run is done.
  void conclude();

 private:
  struct Younger {
    bool operator()(const OpenMessage* a, const OpenMessage* b) const {
      return a->number > b->number;
    }
  };

  bool held_by_ghash(Cycles now);
  bool has_candidate(Cycles now);
  bool find_offer(Cycles now);
  bool start(OpenMessage& message);
  void key_blocks_done(OpenMessage& message);
  void launch_batch(OpenMessage& message);
  void batch_issued();
  void hash_in_order(Cycles now);
  void retire_in_order(OpenMessage& message, Cycles now);
  void retire(Batch& batch, Cycles now);
  void note_results(const Batch& batch);
  void finish(OpenMessage& message, Cycles now);
  void note_finished(Cycles arrival, Cycles finished);

  Setup setup_;
  RunStatistics& totals_;
  Session session_;
  Admission admission_;
  std::function<void(Cycles)> skipped_;
  std::optional<GhashTiming> ghash_;
  bool hashed_iv_;
  bool waits_for_key_blocks_;

  std::priority_queue<OpenMessage*, std::vector<OpenMessage*>, Younger> ready_;
  Batch* offer_ = nullptr;  ///< The batch of `ready_`'s first message, if it has been looked up.
  Hold hold_;
  std::size_t open_messages_ = 0;
  std::size_t issuing_messages_ = 0;

  /// Keys whose own blocks are in the lanes, and the next message, if it waits for one of them.
  std::multiset<std::uint64_t> unfinished_keys_;
  OpenMessage* awaiting_key_ = nullptr;

  std::queue<Batch*> to_hash_;
  std::size_t hashed_ = 0;  ///< Blocks of the first of those.

  Cycles first_entry_ = kNever;
  Cycles first_result_ = kNever;
  Cycles last_result_{0};
  LatencyRecorder latencies_;
};

}  // namespace aessim
