#include <fmt/format.h>

#include <algorithm>

#include "models/cipher/hex.h"
#include "models/design/ports.h"
#include "models/traffic/statistics.h"
#include "sim/config/config.h"
#include "sim/report/rates.h"
#include "sim/report/report.h"
#include "sim/report/sections.h"
#include "sim/report/wording.h"
#include "sim/text/words.h"

namespace aessim {
namespace {

std::string ports_text(const Design& design) {
  const HardwareSpec& hardware = design.hardware;
  if (hardware.stream_width) return fmt::format(" on {}-bit streams", *hardware.stream_width);
  if (is_serial(design)) return " and serial";
  return hardware.port_width < 128 ? fmt::format(" behind {}-bit ports", hardware.port_width) : "";
}

std::string heading(const PricedConfig& config) {
  const Design& design = config.design;
  const std::string mode = upper_case(name_of(design.cipher.mode));
  const bool lanes = design.topology != Topology::multicore && design.hardware.lanes > 1;
  return fmt::format(
      "{}: {}{}{}, AES-{} {} {}ion at {}{}\n\n", design.name, name_of(design.topology),
      lanes ? fmt::format(" with {} lanes", design.hardware.lanes) : "", ports_text(design),
      design.cipher.key_bits, mode, name_of(design.cipher.direction),
      frequency_text(design.clock.hertz(), clock_digits(config)),
      design.key_schedule.standard_aes() ? "" : " (NOT standard AES)");
}

std::string latency_text(const RunStatistics& run) {
  std::string text = counted(run.latency->count(), "cycle");
  const char* joint = ": ";
  for (const LatencyPart& part : run.latency_parts) {
    text += fmt::format("{}{} {}", joint, part.name, grouped(part.cycles.count()));
    joint = " + ";
  }
  return text;
}

std::string main_figures(const Result& result) {
  const RunStatistics& run = result.run;
  std::string data =
      fmt::format("{} in {}", counted(run.bytes.count(), "byte"), counted(run.blocks, "block"));
  if (run.messages != 1) data += ", " + counted(run.messages, "message");
  if (run.zero_padding != Bytes{0})
    data += fmt::format(", with {} of zero padding", counted(run.zero_padding.count(), "byte"));
  std::string text = report_line("Data", data);
  text += report_line("Cycles", fmt::format("{} ({})", grouped(run.cycles.count()),
                                            duration_text(seconds(result))));
  if (const auto figure = cycles_per_byte(result))
    text += report_line("Cycles/byte", rounded(*figure));
  if (const auto gbps = throughput_gbps(result))
    text += report_line("Throughput", gbps_text(*gbps));
  if (run.latency) text += report_line("Latency", latency_text(run));
  if (run.interval) {
    text +=
        report_line("Interval", fmt::format("{} cycle{} between results", rounded(*run.interval),
                                            *run.interval == 1 ? "" : "s"));
  }
  if (run.key_setup != Cycles{0} || run.key_misses > 1) {
    text += report_line("Key set-up",
                        fmt::format("{} for {} key miss{}", counted(run.key_setup.count(), "cycle"),
                                    grouped(run.key_misses), run.key_misses == 1 ? "" : "es"));
  }
  if (run.tag) text += report_line("Tag", run.tag_rejected ? "REJECTED" : to_hex(*run.tag));
  return text;
}

struct StageShares {
  std::string name;
  double busy = 0;
  double stalled = 0;
};

/// Lanes are identical, so the same stage of each becomes one row.
std::vector<StageShares> stage_shares(const Result& result) {
  const double lanes = result.config.design.hardware.lanes;
  std::vector<StageShares> rows;
  for (const StageUse& stage : result.run.stages) {
    const std::string name = stage.name_in_lane.value_or(stage.name);
    auto row = std::find_if(rows.begin(), rows.end(),
                            [&](const StageShares& r) { return r.name == name; });
    if (row == rows.end()) row = rows.insert(row, {name});
    const double whole = result.run.cycles.real() * (stage.name_in_lane ? lanes : 1);
    row->busy += stage.busy.real() / whole;
    row->stalled += stage.stalled.real() / whole;
  }
  return rows;
}

std::string stage_table(const Result& result) {
  if (result.run.cycles == Cycles{0}) return {};
  const Design& design = result.config.design;
  const std::string_view title = design.topology == Topology::multicore ? "Thread"
                                 : design.hardware.lanes > 1            ? "Stage (lane mean)"
                                                                        : "Stage";
  const std::vector<StageShares> rows = stage_shares(result);
  std::size_t width = std::max<std::size_t>(title.size(), 15);
  for (const StageShares& row : rows) width = std::max(width, row.name.size());
  std::string text = fmt::format("\n  {:<{}}    busy stalled    idle\n", title, width);
  for (const StageShares& row : rows) {
    text +=
        fmt::format("  {:<{}} {:6.1f}% {:6.1f}% {:6.1f}%  {}\n", row.name, width, 100 * row.busy,
                    100 * row.stalled, 100 * std::max(1 - row.busy - row.stalled, 0.0),
                    share_bar(row.busy, row.stalled));
  }
  return text;
}

}  // namespace

std::string text_report(const Result& result) {
  return heading(result.config) + main_figures(result) + traffic_text(result) +
         report_line("Bottleneck", bottleneck(result)) + stage_table(result) +
         multicore_text(result) + cost_text(result);
}

}  // namespace aessim
