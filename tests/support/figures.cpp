#include "tests/support/figures.h"

#include <fmt/format.h>

#include "models/timing/multicore/thread_statistics.h"

namespace aessim::test {

std::string all_figures(const RunStatistics& run) {
  // Naming every member makes this fail to compile when one is added.
  const auto& [bytes, zero_padding, blocks, cipher_blocks, messages, key_misses, cycles, key_setup,
               latency, latency_parts, interval, message_latency, stages, bottleneck, tag,
               tag_rejected, threads, line, capture] = run;
  std::string text = fmt::format(
      "bytes {}\npadding {}\nblocks {}\ncipher blocks {}\nmessages {}\nmisses {}\ncycles {}\n"
      "key set-up {}\nlatency {}\ninterval {}\nbottleneck {}\n",
      bytes.count(), zero_padding.count(), blocks, cipher_blocks, messages, key_misses,
      cycles.count(), key_setup.count(), latency.value_or(kNever).count(), interval.value_or(-1),
      bottleneck);
  for (const auto& [name, part] : latency_parts) text += fmt::format("{} {}\n", name, part.count());
  if (message_latency) {
    const auto& [mean, p99, max, min] = *message_latency;
    text += fmt::format("messages take {} {} {} {}\n", mean, p99.count(), max.count(), min.count());
  }
  for (const auto& [name, busy, stalled, name_in_lane] : stages) {
    text += fmt::format("{} ({}) {} {}\n", name, name_in_lane.value_or(""), busy.count(),
                        stalled.count());
  }
  if (line) {
    text +=
        fmt::format("line {} {}\n", line->max_bits_per_second.value_or(-1), line->buffer.count());
  }
  if (!threads) return text;
  const auto& [count, speedup, efficiency, hotspots, busy_cores] = *threads;
  text += fmt::format("threads {} {} {}\n", count, speedup.value_or(-1), efficiency.value_or(-1));
  for (const auto& [name, work] : hotspots) text += fmt::format("{} {}\n", name, work.count());
  for (const auto& [cores, time] : busy_cores) text += fmt::format("{} {}\n", cores, time.count());
  return text;
}

}  // namespace aessim::test
