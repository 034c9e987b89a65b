#include "models/timing/hardware/diagnosis.h"

#include <fmt/format.h>

#include <algorithm>

#include "models/timing/hardware/path_delay.h"

namespace aessim {
namespace {

// Shares of the run.
constexpr double kNoticeable = 0.02;
constexpr double kWorthSaying = 0.1;

std::string cycles_text(double cycles) {
  return fmt::format("{:.6g} cycle{}", cycles, cycles == 1 ? "" : "s");
}

/// A part of a lane, and the cycles of it that each block needs.
struct Limit {
  double cycles_a_block = 0;
  std::string words;
};

Limit stage_limit(const CoreLayout& layout) {
  const std::vector<Cycles> demand = layout.demand();
  const Cycles most = *std::max_element(demand.begin(), demand.end());
  std::vector<const StageLayout*> slowest;
  for (std::size_t i = 0; i < demand.size(); ++i) {
    if (demand[i] == most) slowest.push_back(&layout.stages[i]);
  }
  const std::string cost = cycles_text(most.real());
  if (slowest.size() == demand.size() && slowest.size() > 1) {
    return {most.real(), fmt::format("all stages alike: each spends {} on a block", cost)};
  }
  const auto round = std::find_if(slowest.begin(), slowest.end(), [](const StageLayout* stage) {
    return stage->role == StageRole::round;
  });
  const std::string& name = (round != slowest.end() ? *round : slowest.front())->name;
  const std::string others =
      slowest.size() == 1 ? "" : fmt::format(" (and {} more as slow)", slowest.size() - 1);
  return {most.real(), fmt::format("the {} stage{}: it spends {} on a block", name, others, cost)};
}

Limit loop_limit(const CoreLayout& layout) {
  const ContextLayout& contexts = layout.contexts;
  if (contexts.count == 0) return {};
  const PathDelay stay = path_delay(layout, contexts.first_visit, contexts.last_visit);
  const double held = (stay.work + stay.key_wait + contexts.rest).real();
  return {held / contexts.count,
          fmt::format("the round loop: a block holds {} for {}",
                      contexts.count == 1 ? "its only context"
                                          : fmt::format("one of its {} contexts", contexts.count),
                      cycles_text(held))};
}

/// Keys made a word at a time limit a lane if blocks fill its places while waiting for them.
Limit word_limit(const CoreLayout& layout) {
  const PathDelay whole = path_delay(layout, 0, layout.route.size() - 1);
  const ContextLayout& contexts = layout.contexts;
  if (whole.key_wait * 4 < whole.work) return {};
  const double places = contexts.count != 0 ? contexts.count : static_cast<double>(layout.places());
  return {(whole.work + whole.key_wait + contexts.rest).real() / places,
          fmt::format("the key schedule: made a word at a time, it holds each block up by {}",
                      cycles_text(whole.key_wait.real()))};
}

Limit lane_limit(const CoreLayout& layout) {
  Limit worst;
  for (const Limit& limit : {word_limit(layout), loop_limit(layout), stage_limit(layout)}) {
    if (limit.cycles_a_block > worst.cycles_a_block) worst = limit;
  }
  return worst;
}

std::string dependency_words(const Observations& run) {
  const std::string_view own = run.cipher.traits().dependency_words;
  if (!own.empty()) return std::string(own);
  return fmt::format("chaining: in {} each {} waits {} for the one before",
                     name_of(run.cipher.mode), run.cipher.traits().link_words,
                     cycles_text(run.totals.latency->real()));
}

std::string key_words(double expanding, double without_slot) {
  if (without_slot > expanding) {
    return fmt::format(
        "the key schedule's slots: a new key waits for an old one's blocks to finish {:.0f}% of "
        "the time",
        100 * without_slot);
  }
  return fmt::format("the key schedule: blocks wait for their key {:.0f}% of the time",
                     100 * (expanding + without_slot));
}

/// None unless the host works for most of the run, and lanes wait for it.
std::optional<std::string> host_words(const Observations& run) {
  const double cycles = run.totals.cycles.real();
  const double setting_up = run.host.setup_cycles() * static_cast<double>(run.totals.messages);
  const double sending = run.host.sending_cycles(run.totals.bytes);
  if (2 * (setting_up + sending) < cycles || run.waits[Wait::host].real() < kNoticeable * cycles) {
    return std::nullopt;
  }
  const auto percent = [&](double time) { return 100 * time / cycles; };
  const bool link = sending > setting_up;
  std::string words =
      link ? fmt::format("the host's link: sending messages takes {:.0f}% of the time",
                         percent(sending))
           : fmt::format("the host's set-up: at {} a message, it takes {:.0f}% of the time",
                         cycles_text(run.host.setup_cycles()), percent(setting_up));
  if (const double lesser = std::min(setting_up, sending); lesser > kWorthSaying * cycles) {
    words += fmt::format(", and its {} another {:.0f}%", link ? "set-up" : "link", percent(lesser));
  }
  return words;
}

}  // namespace

double steady_interval(const CoreLayout& layout) { return lane_limit(layout).cycles_a_block; }

std::string describe_bottleneck(const Observations& run) {
  const RunStatistics& totals = run.totals;
  if (totals.cipher_blocks == 0) return "nothing: there are no blocks";
  if (const std::optional<std::string> host = host_words(run)) return *host;
  const auto share = [&](Wait wait) { return run.waits[wait].real() / totals.cycles.real(); };
  const auto cipher_blocks = static_cast<double>(totals.cipher_blocks);
  const Limit lane = lane_limit(run.layout);
  const double keys = share(Wait::expansion) + share(Wait::key_slot);

  const double lane_demand = lane.cycles_a_block * cipher_blocks / static_cast<double>(run.lanes);
  if (run.ghash != nullptr && run.ghash->demand() > std::max({lane_demand + totals.latency->real(),
                                                              keys * totals.cycles.real(),
                                                              run.waits[Wait::result].real()})) {
    return run.ghash->describe_limit();
  }
  const double results = share(Wait::result);
  const double working = 1 - share(Wait::arrival) - share(Wait::host) - keys - results -
                         share(Wait::ghash) - share(Wait::end);
  if (keys > std::max(working, results))
    return key_words(share(Wait::expansion), share(Wait::key_slot));

  const bool dependent =
      results > (run.cipher.chained() ? std::min(working, 5 * kNoticeable) : working);
  std::string words = dependent ? dependency_words(run) : lane.words;
  if (keys > kWorthSaying)
    words += fmt::format("; the key schedule takes another {:.0f}% of the time", 100 * keys);
  if (share(Wait::host) > kWorthSaying)
    words += fmt::format("; the host takes another {:.0f}% of the time", 100 * share(Wait::host));
  if (const double own = 1 - static_cast<double>(totals.blocks) / cipher_blocks;
      own > kWorthSaying && !dependent) {
    words += fmt::format("; {:.0f}% of the blocks are {}", 100 * own,
                         run.cipher.traits().own_blocks_words);
  }
  if (share(Wait::end) > std::max(working, results)) {
    return fmt::format("latency: the run is too short to fill the design. After that, {}", words);
  }
  return words;
}

}  // namespace aessim
