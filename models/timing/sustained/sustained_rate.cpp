#include "models/timing/sustained/sustained_rate.h"

#include <algorithm>
#include <set>

#include "models/design/layout.h"
#include "models/timing/evaluate.h"
#include "models/timing/multicore/prediction.h"
#include "models/timing/sustained/pace_meter.h"
#include "models/traffic/sources.h"
#include "models/traffic/traffic.h"

namespace aessim {
namespace {

constexpr Bytes kUncut{UINT64_MAX};

/// A message is cut by whole blocks, so that a ragged end stays ragged.
Bytes cut_to(Bytes longest, Bytes size) {
  return size <= longest ? size : longest + Bytes{size.count() % kBlockBytes};
}

struct PassSize {
  long double payload = 0;
  /// The part of that in messages which were cut, or nearly.
  long double in_long_messages = 0;
  Bytes largest;
};

// NOLINTNEXTLINE(performance-unnecessary-value-param): drawing sizes moves only this copy on.
PassSize size_of_pass(SizeCycle sizes, Bytes longest) {
  PassSize pass;
  for (std::uint64_t i = 0; i < sizes.length; ++i) {
    const Bytes size = cut_to(longest, sizes.next());
    pass.payload += size.real();
    if (size >= longest) pass.in_long_messages += size.real();
    pass.largest = std::max(pass.largest, size);
  }
  return pass;
}

struct TimedPass {
  PassSize size;
  long double cycles = 0;
  std::string bottleneck;
};

bool all_keys_fit(const Design& design) {
  return design.workload.keys <= static_cast<std::uint64_t>(design.key_schedule.slots);
}

/// How many messages it takes for every key to have come. None if that is too many to wait for.
std::optional<std::uint64_t> messages_for_all_keys(const WorkloadSpec& workload) {
  constexpr std::uint64_t kMost = 4096;
  KeySequence keys(workload);
  std::set<std::uint64_t> seen;
  for (std::uint64_t messages = 1; messages <= kMost; ++messages) {
    seen.insert(keys.next());
    if (seen.size() == workload.keys) return messages;
  }
  return std::nullopt;
}

/// The design with a workload that takes the same time in the end, but needs no data and no wait.
Design saturated(Design design) {
  design.workload.bits_per_second.reset();
  design.cipher.tag.reset();
  if (counts_depend_on_data(design.cipher)) design.cipher.padding = Padding::zero;
  return design.topology == Topology::multicore ? warmed_up(design) : design;
}

TimedPass time_pass(const Design& design, SizeCycle sizes, Bytes longest,
                    const std::function<void()>& checkpoint) {
  const WorkloadSpec& workload = design.workload;
  const PassSize pass = size_of_pass(sizes, longest);
  PaceMeter::Pass repeated{sizes.length, static_cast<double>(pass.payload)};
  if (all_keys_fit(design)) {
    repeated.cold_messages = messages_for_all_keys(workload).value();
  } else if (workload.key_order != KeyOrder::round_robin) {
    repeated.contested_slots = static_cast<std::uint64_t>(design.key_schedule.slots);
  }
  PaceMeter meter(repeated);
  // Threads are timed from a message's size, so its blocks need not be counted through.
  const Bytes counted = design.topology == Topology::multicore ? Bytes{kBlockBytes} : kUncut;
  const auto contents = [&](std::uint64_t number) -> std::optional<Message> {
    const Bytes size = cut_to(longest, sizes.next());
    if (!meter.offer(size)) return std::nullopt;
    return Message{seeded_message(workload.seed, number, cut_to(counted, size)).data, size};
  };
  Traffic traffic(workload, design.clock, with_checkpoints(contents, checkpoint));
  Job job{design.cipher, traffic};
  job.flow = &meter;
  job.endless = true;
  if (checkpoint) job.progress = [&](Bytes /*done*/) { checkpoint(); };
  std::string bottleneck = evaluate(design, job, Payload::skipped).bottleneck;
  return {pass, meter.cycles_a_pass(), std::move(bottleneck)};
}

/// From this length on, hardware's time grows evenly with a message's, and not in steps of all the
/// blocks that it takes at once.
Bytes evenly_timed_length(const Design& design) {
  constexpr std::uint64_t kSteps = 128;
  const HardwareSpec& hardware = design.hardware;
  const auto lanes = static_cast<std::uint64_t>(std::max(hardware.lanes, hardware.ghash.lanes));
  const std::uint64_t at_once = design.cipher.chained() ? 1 : lay_out_core(design).places() * lanes;
  return Bytes{kSteps * at_once * kBlockBytes};
}

/// Long messages would take too long to repeat. They are timed cut to two lengths instead, and once
/// their blocks account for nearly all the time, the rest of their blocks take as long each.
TimedPass time_whole_pass(const Design& design, const SizeCycle& sizes,
                          const std::function<void()>& checkpoint) {
  constexpr std::uint64_t kGrowth = 4;
  constexpr long double kNearlyAll = 0.99L;
  const PassSize whole = size_of_pass(sizes, kUncut);
  std::optional<TimedPass> shorter;
  for (Bytes longest = design.topology == Topology::multicore ? whole.largest
                                                              : evenly_timed_length(design);
       longest * (shorter ? 2 : 2 * kGrowth) < whole.largest; longest = longest * kGrowth) {
    TimedPass cut = time_pass(design, sizes, longest, checkpoint);
    if (shorter) {
      const long double cycles_a_byte =
          (cut.cycles - shorter->cycles) / (cut.size.payload - shorter->size.payload);
      if (cycles_a_byte * cut.size.in_long_messages >= kNearlyAll * cut.cycles) {
        return {whole, cut.cycles + cycles_a_byte * (whole.payload - cut.size.payload),
                std::move(cut.bottleneck)};
      }
    }
    shorter = std::move(cut);
  }
  return time_pass(design, sizes, kUncut, checkpoint);
}

/// Keys that all find a slot never miss again, however long they take to come round, so one key
/// stands for them. But a loop keeps the spacing that the first misses gave its blocks, and with
/// several contexts its pace can depend on that.
TimedPass time_warm_pass(const Design& design, const SizeCycle& sizes,
                         const std::function<void()>& checkpoint) {
  if (design.workload.keys == 1 || !all_keys_fit(design)) {
    return time_whole_pass(design, sizes, checkpoint);
  }
  Design one_key = design;
  one_key.workload.keys = 1;
  TimedPass pass = time_whole_pass(one_key, sizes, checkpoint);
  if (design.topology == Topology::iterative && design.hardware.interleave > 1 &&
      messages_for_all_keys(design.workload)) {
    pass.cycles = time_whole_pass(design, sizes, checkpoint).cycles;
  }
  return pass;
}

}  // namespace

SustainedRate sustained_rate(const Design& design, const SizeCycle& sizes,
                             const std::function<void()>& checkpoint) {
  TimedPass pass = time_warm_pass(saturated(design), sizes, checkpoint);
  const long double line_bytes =
      pass.size.payload + design.workload.overhead.real() * static_cast<long double>(sizes.length);
  if (pass.cycles <= 0 || line_bytes <= 0) return {std::nullopt, std::move(pass.bottleneck)};
  return {static_cast<double>(8 * line_bytes * design.clock.hertz() / pass.cycles),
          std::move(pass.bottleneck)};
}

}  // namespace aessim
