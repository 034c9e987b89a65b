#pragma once

#include <map>
#include <unordered_map>

#include "models/timing/hardware/core_timing.h"

namespace aessim {

/// CoreTiming for a number of like lanes, with a memory. A step is simulated stage by stage the
/// first time that any lane takes it from a state, and looked up after that. It is exact: a state
/// holds all that decides the future. Only the events that show outside a lane are stopped at.
class CachedTiming {
  struct Node;

  struct Step {
    Node* to = nullptr;  ///< Null until it is known.
    bool completes = false;
    std::size_t counts = 0;  ///< Where those of its lanes start, in `taken_`.
  };

  struct Node {
    bool can_accept = false;
    Node* after_accepting = nullptr;
    Step to_event;
    Cycles horizon{0};
    const CoreState* state = nullptr;
    /// Steps that stop short of the event, to accept a block.
    std::map<Cycles, Step> shorter_steps;
  };

 public:
  /// What a lane does in one turn of a pattern that it repeats for as long as it is kept fed.
  struct Rhythm {
    Cycles period;
    std::vector<Cycles> entries;
    std::vector<Cycles> completions;
    /// For how long it could take a block, and the chain that feeds it has none.
    Cycles starved;
    std::vector<const Step*> steps;
  };

  /// Where one lane is among the known states.
  class Lane {
   public:
    Lane(CachedTiming& cache, std::size_t number, Node* node)
        : cache_(cache), number_(number), node_(node) {}

    [[nodiscard]] bool can_accept() const { return node_->can_accept; }

    /// `now` must not be past `next_event`.
    void accept(Cycles now) {
      if (now != since_) idle_until(now);
      node_ = node_->after_accepting != nullptr ? node_->after_accepting : learn_accepting();
    }

    /// When a block next completes or `can_accept` changes, or a time before that.
    Cycles next_event() {
      if (node_->to_event.to == nullptr) learn_next_event();
      return node_->horizon == kNever ? kNever : since_ + node_->horizon;
    }

    /// Moves on to `next_event`, which must be the last thing that any lane was asked. True if a
    /// block completes there.
    bool step() {
      since_ += node_->horizon;
      const Step& step = node_->to_event;
      ++times_taken(step);
      node_ = step.to;
      return step.completes;
    }

    /// The period of the simplest rhythm, in which it takes a block at `now` and is in the same
    /// state when its next event completes one. 0 if it is not known to be in that rhythm.
    [[nodiscard]] Cycles lockstep_period(Cycles now) const {
      const Node* full = node_->after_accepting;
      return full != nullptr && full->to_event.to == node_ && since_ == now ? full->horizon
                                                                            : Cycles{0};
    }
    void keep_lockstep(std::uint64_t turns) {
      times_taken(node_->after_accepting->to_event) += turns;
      since_ += node_->after_accepting->horizon * turns;
    }

    /// Finds the turn that starts at `now`, if the steps already known lead back to the present
    /// state. A chain feeds it one block at a time, so for that it must be empty.
    bool find_rhythm(Cycles now, bool chained, Rhythm& rhythm) const;
    /// Takes the steps of that turn a number of times.
    void repeat(const Rhythm& rhythm, std::uint64_t turns);

   private:
    friend class CachedTiming;

    std::uint64_t& times_taken(const Step& step) { return cache_.taken_[step.counts + number_]; }
    void idle_until(Cycles now);
    Node* learn_accepting();
    void learn_next_event();

    CachedTiming& cache_;
    std::size_t number_;
    Node* node_;
    Cycles since_{0};  ///< When the lane was in `node_`'s state.
  };

  /// The cache starts afresh whenever it outgrows `memory_limit` bytes.
  CachedTiming(const CoreLayout& layout, std::size_t lanes, std::size_t memory_limit);
  CachedTiming(const CachedTiming&) = delete;
  CachedTiming& operator=(const CachedTiming&) = delete;

  Lane& lane(std::size_t number) { return lanes_[number]; }
  /// For each stage of each lane in turn, up to the lane's last step.
  const std::vector<StageTime>& use();

 private:
  struct StateHash {
    std::size_t operator()(const CoreState& state) const { return state.hash(); }
  };

  /// Records the step that turned a state into `next_`, and spent `next_use_`.
  Step add_step(bool completes);
  /// Starts on a step from a state.
  void begin_step(const CoreState& from);
  Node* node_of(const CoreState& state);
  void make_room();

  CoreTiming rules_;
  std::size_t lane_count_;
  std::size_t memory_limit_;
  std::size_t memory_ = 0;
  std::unordered_map<CoreState, Node, StateHash> nodes_;
  std::vector<StageTime> step_use_;   ///< For each step, for each stage.
  std::vector<std::uint64_t> taken_;  ///< For each step, for each lane: how often, since `use`.
  std::vector<StageTime> use_;
  std::vector<Lane> lanes_;

  CoreState next_;
  std::vector<StageTime> next_use_;
};

}  // namespace aessim
