#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/circuits/target_memory.h"
#include "models/cost/estimate.h"

namespace aessim::energy {
struct Prices;
}  // namespace aessim::energy

namespace aessim::cost {

/// A kind of area, by its name in results and tables.
struct Resource {
  std::string_view name;
  std::optional<std::uint64_t> Area::*amount;
};

inline constexpr std::array<Resource, 4> kResources{
    {{"luts", &Area::luts},
     {"ffs", &Area::ffs},
     {"brams", &Area::brams},
     {"gate_equivalents", &Area::gate_equivalents}}};

/// The places of those in kResources.
enum ResourceNumber : std::size_t { kLuts, kFlipFlops, kBlockRams, kGates };

/// What any netlist comes down to. These are the first rows of a technology, in this order.
enum Item : std::size_t {
  kRegisterBit,
  kPlainRegisterBit,
  kEnable,
  kFanOut,
  kMemoryMux,
  kLut,
  kSlack,
  kSpan,
  kXorBit,
  kMuxBit,
  kGate,
  kTableGate,
  kBoundary,
  kLoad,
};

/// Which technologies have a row.
enum class Fabric { any, luts, gates };

struct ItemInfo {
  std::string_view name;
  Fabric fabric;
  /// A table that lacks it charges nothing for it.
  bool is_optional = false;
};

inline constexpr std::array<ItemInfo, 14> kItems{{{"register_bit", Fabric::any},
                                                  {"plain_register_bit", Fabric::any},
                                                  {"enable", Fabric::any},
                                                  {"fan_out", Fabric::any},
                                                  {"memory_mux", Fabric::any},
                                                  {"lut", Fabric::luts},
                                                  {"slack", Fabric::luts},
                                                  {"span", Fabric::luts, true},
                                                  {"xor_bit", Fabric::gates},
                                                  {"mux_bit", Fabric::gates},
                                                  {"gate", Fabric::gates},
                                                  {"table_gate", Fabric::gates},
                                                  {"boundary", Fabric::gates, true},
                                                  {"load", Fabric::gates, true}}};

/// Among standard cells, a net with more loads than this is buffered. With ten, a chain of weak
/// gates is up to an eighth slower, for 4% less area.
inline constexpr std::size_t kMostLoads = 6;

/// In nanoseconds. Every path has a register, so no clock is infinite.
inline constexpr double kLeastRegisterDelay = 0.001;

/// The area of one item, and the delay of passing it.
struct Price {
  std::string row;
  std::array<double, kResources.size()> area{};
  double nanoseconds = 0;
};

/// How LUTs and flip-flops take up a device's logic cells.
enum class Packing {
  unknown,
  shared,   ///< A cell has one of each, and its flip-flop is fed only through its LUT.
  separate  ///< A flip-flop has an input of its own, and so takes no LUT.
};

/// What things cost in one FPGA family or cell library.
struct Technology {
  std::string name;
  std::string description;
  std::string flow;
  /// How the delays were obtained: "routed", "unrouted" or "estimated".
  std::string clock;
  /// Which of kResources it has.
  std::array<bool, kResources.size()> has{};
  /// The inputs of a LUT, or 0 where logic is gates.
  int lut_inputs = 0;
  Packing packing = Packing::unknown;
  /// The user's Liberty files that it was fitted to, if any, and the cells of theirs to avoid.
  std::vector<std::string> liberty_files;
  std::vector<std::string> dont_use;
  /// The releases of the tools that it was fitted to, where its file says.
  std::string tools;
  /// One for each Item, and then one for each kind of module that is priced whole.
  std::vector<Price> prices;
  /// Null where the table has no energy.
  std::shared_ptr<const energy::Prices> energy;

  Technology() {
    for (const ItemInfo& item : kItems) prices.push_back({std::string(item.name)});
  }

  [[nodiscard]] bool uses(std::size_t row) const {
    return row >= kItems.size() ||
           kItems[row].fabric != (lut_inputs > 0 ? Fabric::gates : Fabric::luts);
  }
  [[nodiscard]] std::optional<std::size_t> find(std::string_view row) const {
    for (std::size_t i = 0; i < prices.size(); ++i) {
      if (prices[i].row == row) return i;
    }
    return std::nullopt;
  }
  /// The RAMs that it has rows for.
  [[nodiscard]] circuits::TargetMemory memory() const;
  /// Adds a row, or replaces the one of its name.
  void put(Price price) {
    const std::optional<std::size_t> held = find(price.row);
    held ? void(prices[*held] = std::move(price)) : prices.push_back(std::move(price));
  }
};

/// A part to be bought, or a budget. A resource that it does not list is not limited.
struct Device {
  std::string name;
  std::string technology;
  Area capacity;
  /// Its delays over those of its technology's table.
  double delay_factor = 1;
};

}  // namespace aessim::cost
