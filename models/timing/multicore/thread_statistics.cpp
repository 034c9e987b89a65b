#include "models/timing/multicore/thread_statistics.h"

#include <algorithm>
#include <cmath>

#include "models/timing/multicore/ring_layout.h"
#include "models/timing/multicore/thread_bottleneck.h"

namespace aessim {
namespace {

Cycles nearest_cycles(Time time, Cycles most) {
  const Time bounded = std::clamp<Time>(std::round(time), 0, static_cast<Time>(most.count()));
  return Cycles{static_cast<std::uint64_t>(bounded)};
}

std::vector<Hotspot> hotspots_of(const Work& work) {
  std::vector<Hotspot> hotspots;
  for (std::size_t i = 0; i < work.cycles.size(); ++i) {
    if (i >= kNames<Transformation>.size() && work.cycles[i] <= 0) continue;
    hotspots.push_back({std::string(kNames<Activity>[i]), nearest_cycles(work.cycles[i], kNever)});
  }
  std::stable_sort(hotspots.begin(), hotspots.end(),
                   [](const Hotspot& a, const Hotspot& b) { return a.cycles > b.cycles; });
  return hotspots;
}

/// Rounds the running total, so that the parts add up. What is over had no core busy.
std::vector<BusyCores> busy_cores_of(const TimeUse& use, std::size_t most, Cycles cycles) {
  std::vector<BusyCores> parts(most + 1);
  Time total = 0;
  Cycles counted;
  for (std::size_t cores = most; cores > 0; --cores) {
    if (cores < use.busy_cores.size()) total += use.busy_cores[cores];
    const Cycles reached = std::max(counted, nearest_cycles(total, cycles));
    parts[cores] = {cores, reached - counted};
    counted = reached;
  }
  parts.front().cycles = cycles - counted;
  return parts;
}

}  // namespace

std::vector<std::string> thread_names(const Design& design, std::size_t count) {
  std::vector<std::string> names;
  if (design.multicore.partition == Partition::stages) {
    for (const auto& group : ring_groups(design)) names.push_back(group_name(group));
  } else {
    names.emplace_back("main");
    while (names.size() < count) names.push_back("thread " + std::to_string(names.size()));
  }
  names.resize(count);
  return names;
}

void summarise_threads(const Design& design, const RunTime& run, Time alone,
                       RunStatistics& statistics) {
  const TimeUse& use = run.use;
  const Cycles cycles = whole_cycles(run.end);
  statistics.cycles = cycles;
  statistics.key_setup = std::min(cycles, whole_cycles(use.work[Activity::key_expansion]));
  const std::vector<std::string> names = thread_names(design, use.threads.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Cycles busy = nearest_cycles(use.threads[i].busy, cycles);
    statistics.stages.push_back(
        {names[i], busy, nearest_cycles(use.threads[i].stalled, cycles - busy)});
  }
  statistics.bottleneck = thread_bottleneck(design, run);

  auto threads = std::make_shared<ThreadStatistics>();
  threads->threads = names.size();
  if (use.elapsed > 0) {
    threads->speedup = static_cast<double>(alone / use.elapsed);
    threads->efficiency = *threads->speedup / static_cast<double>(names.size());
  }
  threads->hotspots = hotspots_of(use.work);
  const auto cores = static_cast<std::size_t>(design.multicore.cpu.cores);
  threads->busy_cores = busy_cores_of(use, std::min(cores, names.size()), cycles);
  statistics.threads = std::move(threads);
}

}  // namespace aessim
