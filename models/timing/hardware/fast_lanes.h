#pragma once

#include <functional>

#include "models/timing/hardware/batch.h"
#include "models/timing/hardware/cached_timing.h"

namespace aessim {

/// The fast engine. Each block is timed on its own, and once a group has all its time stamps, its
/// data goes in bursts through the lanes that took it.
class FastLanes {
 public:
  static constexpr bool kEventForEachMove = false;
  /// Shorter batches are joined before they go through the units.
  static constexpr std::size_t kLeastBurst = 256;

  class Lane {
   public:
    Lane(const CoreLayout& layout, CachedTiming::Lane& timing);

    [[nodiscard]] bool can_accept() const { return timing_.can_accept(); }
    void accept(Cycles now, BlockRef block) {
      timing_.accept(now);
      inside_[entered_++ & index_mask_] = block;
    }
    Cycles next_event() { return timing_.next_event(); }
    /// Moves on to `next_event`. The block that completes there, if one does.
    const BlockRef* step() { return timing_.step() ? &inside_[left_++ & index_mask_] : nullptr; }

   private:
    friend class FastLanes;

    [[nodiscard]] bool holds_only(const Batch& batch) const;
    /// In turn t, the block of the lane's e-th entry is `indices_[e] + t * stride`.
    void keep_rhythm(Batch& batch, std::size_t number, std::size_t turns, std::size_t stride);

    CachedTiming::Rhythm rhythm_;
    std::vector<std::size_t> indices_;
    CachedTiming::Lane& timing_;
    std::vector<BlockRef> inside_;  ///< A ring.
    std::size_t index_mask_;
    std::size_t entered_ = 0;
    std::size_t left_ = 0;
  };

  /// Sends a burst through the units of a lane.
  using Carrier = std::function<void(std::size_t lane, const Burst&)>;

  /// A run without data has no `carrier`.
  FastLanes(const CoreLayout& layout, std::size_t count, Carrier carrier);

  /// The size of a group that keeps each lane's burst in the first-level cache.
  [[nodiscard]] std::size_t group_blocks() const;
  /// While one batch keeps every lane fed, nothing is decided until its last block. If the lanes
  /// have settled into a rhythm, this stamps the blocks up to there in one pass, and returns the
  /// time that it has reached. Call it before the lanes take their blocks of `now`.
  Cycles run_ahead(Batch& batch, Cycles now);
  /// Sends a completed batch's blocks through the lanes that took them.
  void transform(Batch& batch);
  /// For each stage of each lane in turn.
  const std::vector<StageTime>& use() { return timing_.use(); }

  std::vector<Lane> lanes;

 private:
  CachedTiming timing_;
  Carrier carrier_;
  BlockBuffer by_lane_;
  std::vector<std::size_t> lane_starts_;
  /// The entries of one turn of all lanes: when, and into which.
  std::vector<std::pair<Cycles, Lane*>> turn_;
};

}  // namespace aessim
