#include "models/timing/hardware/lane_run.h"

#include "models/timing/hardware/fast_lanes.h"
#include "models/timing/hardware/path_delay.h"
#include "models/timing/hardware/untimed_run.h"

namespace aessim {

std::vector<std::string> stage_names(const CoreLayout& layout, std::size_t lanes) {
  std::vector<std::string> names;
  names.reserve(lanes * layout.stages.size());
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    const std::string prefix = lanes == 1 ? "" : "lane" + std::to_string(lane) + ".";
    for (const StageLayout& stage : layout.stages) names.push_back(prefix + stage.name);
  }
  return names;
}

void summarise_lanes(const Observations& seen, const std::vector<StageTime>& use,
                     RunStatistics& totals) {
  const std::vector<StageLayout>& stages = seen.layout.stages;
  std::vector<std::string> names = stage_names(seen.layout, seen.lanes);
  totals.stages.reserve(use.size());
  for (std::size_t place = 0; place < use.size(); ++place) {
    totals.stages.push_back({std::move(names[place]), use[place].busy, use[place].stalled,
                             stages[place % stages.size()].name});
  }
  if (seen.ghash != nullptr) {
    for (StageUse& multiplier : seen.ghash->use()) totals.stages.push_back(std::move(multiplier));
  }
  if (totals.latency) totals.latency_parts = split_latency(seen.layout, *totals.latency);
  totals.bottleneck = describe_bottleneck(seen);
}

void report_entries(const Batch& batch, std::size_t first, FlowWatcher& flow) {
  const BlockGroup& group = batch.group;
  const auto payload_before = [&](std::size_t block) {
    if (block == group.count) return group.data_bytes;
    return std::min((std::max(block, group.overhead) - group.overhead) * kBlockBytes,
                    group.data_bytes);
  };
  for (std::size_t block = first; block < batch.issued; ++block) {
    flow.entered(batch.times[block].entered,
                 Bytes{payload_before(block + 1) - payload_before(block)});
  }
}

RunStatistics run_fast_lanes(const LaneRun& run) {
  if (run.job.untimed) return run_untimed(run);
  return run_lanes(run, FastLanes(run.layout, static_cast<std::size_t>(run.design.hardware.lanes)));
}

}  // namespace aessim
