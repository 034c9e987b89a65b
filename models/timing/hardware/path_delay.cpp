#include "models/timing/hardware/path_delay.h"

#include <algorithm>

namespace aessim {

PathDelay path_delay(const CoreLayout& layout, std::size_t first_visit, std::size_t last_visit) {
  PathDelay part;
  Cycles now{0};
  for (std::size_t i = 0; i <= last_visit; ++i) {
    const Cycles wait = std::max(now, layout.route[i].key_ready) - now;
    const Cycles work = layout.stages[layout.route[i].stage].latency();
    now += wait + work;
    if (i >= first_visit) part = {part.work + work, part.key_wait + wait};
  }
  return part;
}

std::vector<LatencyPart> split_latency(const CoreLayout& layout, Cycles latency) {
  // The first four are in the order of StageRole.
  std::vector<LatencyPart> parts{
      {"input", {}},  {"whitening", {}},        {"rounds", {}},
      {"output", {}}, {"waiting for keys", {}}, {"waiting for a stage", {}}};
  for (const Visit& visit : layout.route) {
    const StageLayout& stage = layout.stages[visit.stage];
    parts[static_cast<std::size_t>(stage.role)].cycles += stage.latency();
  }
  const PathDelay alone = path_delay(layout, 0, layout.route.size() - 1);
  parts[4].cycles = alone.key_wait;
  parts[5].cycles = latency - alone.work - alone.key_wait;
  parts.erase(std::remove_if(parts.begin(), parts.end(),
                             [](const LatencyPart& part) { return part.cycles == Cycles{0}; }),
              parts.end());
  return parts;
}

}  // namespace aessim
