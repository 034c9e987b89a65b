#include "sim/explore/space.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <unordered_set>
#include <utility>

#include "sim/config/config.h"
#include "sim/explore/shape_settings.h"
#include "sim/sweep/plan.h"
#include "sim/text/words.h"
#include "sim/yaml/yaml.h"

namespace aessim {
namespace {

Override built_in_setting(const std::string& key, const std::string& yaml) {
  return {key, parse_yaml(yaml, origin_named("the built-in space"))};
}

/// The user's config without its architecture, but for what the hardware must support.
BaseConfig cleared(const BaseConfig& base) {
  BaseConfig bare{base.document, {}};
  for (const char* key :
       {"architecture", "key_schedule.variant", "key_schedule.timing", "key_schedule.step",
        "key_schedule.shared_sbox", "key_schedule.rcon_byte"}) {
    bare.changes.push_back(built_in_setting(key, "null"));
  }
  bare.changes.push_back(built_in_setting("name", "explored"));
  bare.changes.push_back(built_in_setting("architecture.clock", "auto"));
  for (Override& setting : design_settings(base.document)) {
    if (is_within(setting.key, "architecture.supports")) bare.changes.push_back(std::move(setting));
  }
  return bare;
}

struct BuiltInSpace {
  BaseConfig bare;
  std::vector<Override> changes;
  std::vector<Override> held = leaves_of(changes);
  std::vector<Shape> shapes{};

  [[nodiscard]] GridPoint point(const Shape& shape) const {
    GridPoint point{bare, {}};
    for (const ShapeSetting& setting : settings_of(shape, held)) {
      point.values.push_back(built_in_setting(setting.key, setting.value));
    }
    point.values.insert(point.values.end(), changes.begin(), changes.end());
    return point;
  }

  /// --set can change one stage of a shape's round, so the round is described as it turns out.
  [[nodiscard]] std::string description(const Shape& shape) const {
    std::vector<ShapeSetting> settings = settings_of(shape, held);
    for (ShapeSetting& setting : settings) {
      if (setting.key != "architecture.round") continue;
      try {
        const HardwareSpec hardware = bare.resolve(point(shape).values).design.hardware;
        setting.words = round_words(hardware.round, hardware.width);
      } catch (const InputError&) {
        break;  // An invalid design is described as it was tried.
      }
    }
    return words_of(settings);
  }

  /// Holding a key still makes some shapes the same as others.
  void add_distinct(const std::vector<Shape>& candidates, std::optional<Topology> topology) {
    std::unordered_set<std::size_t> seen;
    for (const Shape& shape : candidates) {
      if (shape.topology != topology.value_or(shape.topology)) continue;
      const std::size_t hash = std::hash<std::string>()(words_of(settings_of(shape, held)));
      if (seen.insert(hash).second) shapes.push_back(shape);
    }
  }
};

}  // namespace

DesignSpace space_of_grid(const Grid& grid) {
  const auto description = [&grid](std::uint64_t number) {
    const GridPoint point = grid.at(number);
    std::string words = grid.bases().size() > 1 || grid.keys().empty() ? point.base.name() : "";
    for (const Override& value : point.values) {
      const std::string key = is_within(value.key, "architecture")
                                  ? value.key.substr(value.key.find('.') + 1)
                                  : value.key;
      words += fmt::format("{}{} {}", words.empty() ? "" : ", ", key, value_text(value.value));
    }
    return words;
  };
  return {grid.size(), [&grid](std::uint64_t number) { return grid.at(number); }, description};
}

DesignSpace built_in_space(const BaseConfig& base, bool with_non_aes, Sampling sampling) {
  const auto space = std::make_shared<BuiltInSpace>(BuiltInSpace{cleared(base), base.changes});
  bool topology_held = false;
  for (const Override& change : space->held) {
    if (change.key != "architecture.topology") continue;
    topology_held = true;
    if (folded(change.value.text) == name_of(Topology::multicore)) {
      throw InputError(
          "the built-in space holds only hardware. Search multicore designs with --vary, such as "
          "--vary architecture.threads=1..8.");
    }
  }
  // The plainest design shows what the user's files and --set ask for, or what is wrong with them.
  Shape plainest;
  plainest.timing = KeyTiming::precomputed;
  const Design asked = space->bare.resolve(space->point(plainest).values).design;
  space->add_distinct(shapes_for(asked, with_non_aes),
                      topology_held ? std::optional(asked.topology) : std::nullopt);

  const std::uint64_t size =
      std::min<std::uint64_t>(space->shapes.size(), sampling.points.value_or(kMostPoints));
  const auto shape = [=](std::uint64_t number) {
    return space->shapes.at(
        static_cast<std::size_t>(sampled_place(number, size, space->shapes.size(), sampling.seed)));
  };
  return {size, [=](std::uint64_t number) { return space->point(shape(number)); },
          [=](std::uint64_t number) { return space->description(shape(number)); }};
}

}  // namespace aessim
