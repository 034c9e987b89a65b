#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/energy/energy.h"

namespace aessim::energy {

/// What any netlist's energy comes down to.
enum Item : std::size_t {
  kClockBit,
  kClockGate,
  kRegisterInput,
  kGatedInput,
  kRegisterOutput,
  kXorInput,
  kXorOutput,
  kMuxInput,
  kMuxOutput,
  kGateInput,
  kGateOutput,
  kLogicLeakage,
  kRegisterLeakage,
};

struct ItemInfo {
  std::string_view name;
  double Energy::*kind;
};

inline constexpr std::array<ItemInfo, 13> kItems{{{"clock_bit", &Energy::clock},
                                                  {"clock_gate", &Energy::clock},
                                                  {"register_input", &Energy::registers},
                                                  {"gated_input", &Energy::registers},
                                                  {"register_output", &Energy::registers},
                                                  {"xor_input", &Energy::logic},
                                                  {"xor_output", &Energy::logic},
                                                  {"mux_input", &Energy::logic},
                                                  {"mux_output", &Energy::logic},
                                                  {"gate_input", &Energy::logic},
                                                  {"gate_output", &Energy::logic},
                                                  {"logic_leakage", &Energy::leakage},
                                                  {"register_leakage", &Energy::leakage}}};

/// How glitches start and spread in a library. A glitch is a transition beyond the one, or none,
/// that takes a bit to its new value.
struct GlitchLaw {
  /// The pulses that a gate gives for each race between two of its inputs.
  double race = 1;
  /// The share of an input's glitches that a gate passes on.
  double passed = 0.8;
  /// The further glitches that a module gives once its inputs have many: for each of its own, and
  /// for each of its depth.
  double own_growth = 2.6;
  double depth_growth = 0.2;
  /// The glitches inside it, for each one on its inputs.
  double inside = 1;
};

struct GlitchShare {
  std::string_view name;
  double GlitchLaw::*value;
  double most;
};

inline constexpr std::array<GlitchShare, 5> kGlitchShares{
    {{"race", &GlitchLaw::race, 2},
     {"passed", &GlitchLaw::passed, 1},
     {"own_growth", &GlitchLaw::own_growth, 8},
     {"depth_growth", &GlitchLaw::depth_growth, 4},
     {"inside", &GlitchLaw::inside, 4}}};

/// A module that is priced whole, when it is given new, random inputs that have no glitches.
struct ModulePrice {
  std::string row;
  double picojoules = 0;  ///< For each of its units.
  double glitches = 0;    ///< On each bit of its output, for each of its depth.
  double nanowatts = 0;   ///< The leakage of each unit.
};

/// Energy in one cell library.
struct Prices {
  /// In picojoules for a transition or a cycle. Leakage is in nanowatts.
  std::array<double, kItems.size()> items{};
  GlitchLaw glitches;
  std::vector<ModulePrice> modules;

  [[nodiscard]] std::optional<std::size_t> find(std::string_view row) const {
    for (std::size_t i = 0; i < modules.size(); ++i) {
      if (modules[i].row == row) return i;
    }
    return std::nullopt;
  }

  // Activity is counted in columns: the items, then the modules, and last all their leakage.

  [[nodiscard]] std::size_t module_leakage() const { return items.size() + modules.size(); }
  [[nodiscard]] std::size_t columns() const { return module_leakage() + 1; }
  [[nodiscard]] double of(std::size_t column) const {
    if (column == module_leakage()) return 1;
    return column < items.size() ? items[column] : modules[column - items.size()].picojoules;
  }
  [[nodiscard]] double Energy::*kind_of(std::size_t column) const {
    if (column == module_leakage()) return &Energy::leakage;
    return column < kItems.size() ? kItems[column].kind : &Energy::logic;
  }
};

}  // namespace aessim::energy
