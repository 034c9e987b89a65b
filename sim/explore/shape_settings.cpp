#include "sim/explore/shape_settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/sweep/varied_key.h"

namespace aessim {
namespace {

std::string round_yaml(const Shape& shape) {
  std::string stages;
  for (const RoundStageSpec& stage : shape.round()) {
    std::string units;
    for (const Transformation unit : stage.units) units += fmt::format("{}, ", name_of(unit));
    stages +=
        fmt::format("{{units: [{}], extra_latency: {}{}}}, ", units, stage.extra_latency.count(),
                    stage.width == shape.width ? "" : fmt::format(", width: {}", stage.width));
  }
  return "[" + stages + "]";
}

/// In a loop, architecture.iterative.fuse is architecture.fuse.
std::string key_under(Topology topology, const std::string& key) {
  const std::string own = fmt::format("architecture.{}.", name_of(topology));
  return key.rfind(own, 0) == 0 ? "architecture." + key.substr(own.size()) : key;
}

}  // namespace

std::string round_words(const std::vector<RoundStageSpec>& round, int width) {
  constexpr Names<4> kShortNames{"SB", "SR", "MC", "ARK"};
  std::string words;
  for (const RoundStageSpec& stage : round) {
    char joint = words.empty() ? ' ' : '|';
    for (const Transformation unit : stage.units) {
      words += std::exchange(joint, '.');
      words += kShortNames.at(static_cast<std::size_t>(unit));
    }
    if (stage.extra_latency > Cycles{0}) words += fmt::format("+{}", stage.extra_latency.count());
    if (stage.width != width) words += fmt::format("@{}", stage.width);
  }
  return "round" + words;
}

std::vector<ShapeSetting> settings_of(const Shape& shape, const std::vector<Override>& held) {
  std::vector<ShapeSetting> all;
  const auto add = [&](const std::string& key, std::string_view value, std::string words) {
    const auto holds = [&](const Override& change) {
      return is_within(key, key_under(shape.topology, change.key));
    };
    if (std::any_of(held.begin(), held.end(), holds)) return;
    all.push_back({key, std::string(value), std::move(words)});
  };
  const auto add_count = [&](const std::string& key, int value, int usual) {
    if (value != usual)
      add("architecture." + key, std::to_string(value), fmt::format("{} {}", key, value));
  };
  const auto add_choice = [&](const std::string& key, auto value, bool named) {
    add(key, name_of(value), named ? std::string(name_of(value)) : "");
  };
  add_choice("architecture.topology", shape.topology, true);
  add_count("lanes", shape.lanes, 1);
  add_count("width", shape.width, 128);
  add("architecture.sbox", name_of(shape.sbox), fmt::format("sbox {}", name_of(shape.sbox)));
  if (shape.cut != RoundCut::none || shape.extra_latency > 0) {
    add("architecture.round", round_yaml(shape), round_words(shape.round(), shape.width));
  }
  add_count("fuse", shape.fuse, 1);
  add_count("round_copies", shape.round_copies, 1);
  add_count("interleave", shape.interleave, 1);
  add_count("input_cycles", shape.input_cycles, 1);
  add_count("whitening_cycles", shape.whitening_cycles, 1);
  if (shape.overlap_io) add("architecture.overlap_io", "true", "overlap_io");
  add_count("ghash.interval", shape.ghash_interval, 1);
  add_count("ghash.extra_latency", shape.ghash_extra_latency, 0);
  add_count("ghash.lanes", shape.ghash_lanes, 1);
  add_choice("key_schedule.timing", shape.timing, shape.timing != KeyTiming::on_the_fly);
  add_choice("key_schedule.variant", shape.variant, shape.variant != KeyVariant::standard);
  return all;
}

std::string words_of(const std::vector<ShapeSetting>& settings) {
  std::string words;
  for (const ShapeSetting& setting : settings) {
    if (!setting.words.empty()) words += (words.empty() ? "" : ", ") + setting.words;
  }
  return words;
}

}  // namespace aessim
