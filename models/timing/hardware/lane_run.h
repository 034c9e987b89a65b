#pragma once

#include <algorithm>
#include <stdexcept>

#include "models/timing/hardware/core_timing.h"
#include "models/timing/hardware/diagnosis.h"
#include "models/timing/hardware/scheduler.h"

namespace aessim {

/// One job on a hardware design.
struct LaneRun {
  const Design& design;
  const CoreLayout& layout;
  const Job& job;
  const Datapath* datapath = nullptr;  ///< Null in a run without data.
  /// Told of cycles that the run has reached, the last of them too.
  std::function<void(Cycles)> reach = nullptr;
};

/// The stages of each lane in turn.
std::vector<std::string> stage_names(const CoreLayout& layout, std::size_t lanes);

/// Adds what is left to `totals`: the stages' use, the latency's parts and the bottleneck.
void summarise_lanes(const Observations& seen, const std::vector<StageTime>& use,
                     RunStatistics& totals);

/// Runs a job on the fast engine. `carrier` comes with a datapath, and sends a burst through the
/// units of a lane.
RunStatistics run_fast_lanes(const LaneRun& run,
                             std::function<void(std::size_t lane, const Burst&)> carrier);

/// Tells `flow` of a batch's blocks, from number `first` to the last that has been issued.
void report_entries(const Batch& batch, std::size_t first, FlowWatcher& flow);

/// Runs from event to event until every message is finished. At
/// each, blocks first complete, and then every free lane takes one, the lowest first.
template <typename Lanes, typename LaneRange>
void run_events(Lanes& engine, LaneRange&& lanes, Scheduler& scheduler,
                const std::function<void(Cycles)>& catch_up, FlowWatcher* flow, WaitTimes& waits) {
  constexpr unsigned kEventsBetweenWaits = Lanes::kEventForEachMove ? 1 : 1024;
  Cycles now{0};
  for (unsigned events = 1;; ++events) {
    if constexpr (!Lanes::kEventForEachMove) {
      if (Batch* batch = scheduler.steady_batch()) {
        const std::size_t issued = batch->issued;
        now = engine.run_ahead(*batch, now);
        if (flow != nullptr) report_entries(*batch, issued, *flow);
      }
    }
    Hold hold;
    Cycles next = kNever;
    std::size_t number = 0;
    for (auto& lane : lanes) {
      if (hold.wait == Wait::lanes && lane.can_accept()) {
        if (scheduler.offers(now)) {
          const BlockRef block = scheduler.take(now, number);
          lane.accept(now, block);
          if (flow != nullptr) report_entries(*block.batch, block.index, *flow);
        } else {
          hold = scheduler.hold();
        }
      }
      next = std::min(next, lane.next_event());
      ++number;
    }
    if (scheduler.done()) return;
    next = std::min(next, hold.until);
    if (next == kNever) throw std::logic_error("deadlock: a message waits, and nothing can move");
    if (hold.wait != Wait::lanes) waits[hold.wait] += next - now;
    now = next;
    if (events % kEventsBetweenWaits == 0) catch_up(now);

    for (auto& lane : lanes) {
      if (lane.next_event() != now) continue;
      if (const BlockRef* completed = lane.step()) scheduler.complete(*completed, now);
    }
  }
}

/// A range of one, which lets the compiler drop the loops over lanes.
template <typename Lane>
struct OnlyLane {
  [[nodiscard]] Lane* begin() const { return lane; }
  [[nodiscard]] Lane* end() const { return lane + 1; }

  Lane* lane;
};

/// Runs a job from cycle 0 on either engine's lanes.
template <typename Lanes>
RunStatistics run_lanes(const LaneRun& run, Lanes&& engine) {
  const Job& job = run.job;
  const std::size_t lanes = engine.lanes.size();
  RunStatistics totals;
  std::function<void(Batch&)> transform;
  if (run.datapath != nullptr) transform = [&](Batch& batch) { engine.transform(batch); };
  Writeback writeback(std::move(transform), Lanes::kLeastBurst);
  Scheduler scheduler({run.design, job, run.datapath, run.layout.places() * lanes,
                       engine.group_blocks(), writeback},
                      totals);
  Bytes reported{0};
  const std::function<void(Cycles)> catch_up = [&](Cycles cycle) {
    // The detailed engine comes here at every event, which is too often to say nothing new.
    if (job.progress && (!Lanes::kEventForEachMove || totals.bytes != reported)) {
      job.progress(reported = totals.bytes);
    }
    if (run.reach) run.reach(cycle);
  };
  Observations seen{run.layout,
                    job.cipher,
                    totals,
                    lanes,
                    {},
                    scheduler.ghash(),
                    HostLink(run.design.workload.host, run.design.clock)};
  if (lanes == 1) {
    run_events(engine, OnlyLane<typename Lanes::Lane>{engine.lanes.data()}, scheduler, catch_up,
               job.flow, seen.waits);
  } else {
    run_events(engine, engine.lanes, scheduler, catch_up, job.flow, seen.waits);
  }
  scheduler.conclude();
  catch_up(totals.cycles);
  summarise_lanes(seen, engine.use(), totals);
  return totals;
}

}  // namespace aessim
