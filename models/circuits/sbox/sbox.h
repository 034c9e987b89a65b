#pragma once

#include <string_view>
#include <vector>

#include "models/circuits/signals.h"

namespace aessim::circuits {

/// Part of an S-box, for one byte. A pipeline register can stand after any piece.
struct SboxPiece {
  /// Names its module, and that module's row in a technology table.
  std::string_view name;
  std::string_view purpose;
  /// Roughly, in gates. It only decides where registers go.
  int depth = 1;
  bool depends_on_direction = true;
  /// Its logic, from the byte or from the piece before.
  Signal (*logic)(Builder& module, const DirectionSelect& direction, Signal x) = nullptr;
  /// Whether it ends in a register of its own, as block RAM does. The stage must then have a
  /// register there, or just before the S-box, for it to replace.
  bool registered = false;
};

/// One way to build the S-box.
struct SboxGenerator {
  std::string_view name;
  std::vector<SboxPiece> pieces;
  /// What stands in where this style has no place: in the key schedule, and for T-tables in a round
  /// without MixColumns. It has as many pieces.
  const SboxGenerator& (*plain)() = nullptr;
  /// For a style whose result is more than the byte: MixColumns from those results, and the bytes.
  Signal (*mix_results)(Signal results, int bytes) = nullptr;
  Signal (*bytes_in_results)(Signal results, int bytes) = nullptr;
  /// For a style of one piece: the same in two, for a stage that has a register to spare for it.
  const SboxGenerator& (*in_two)() = nullptr;
  /// Whether its round's MixColumns also gives up depth for fewer gates.
  bool has_fewest_gates = false;

  /// The cycles that it takes at the least.
  [[nodiscard]] int latency() const;
  [[nodiscard]] const SboxGenerator& for_keys() const { return plain != nullptr ? plain() : *this; }
};

/// Every style, in the order in which users see them.
const std::vector<const SboxGenerator*>& sbox_styles();
const SboxGenerator& sbox_style(std::string_view name);
const SboxGenerator& lut_sbox();
const SboxGenerator& lut_sbox_in_two();

/// The name of one piece's module, and of its row in a technology table.
std::string sbox_module_name(const SboxPiece& piece, Directions directions);
/// One piece as a module from `x` to `y`, with `decrypt` and `enable` where it needs them.
ModulePtr sbox_module(const SboxGenerator& style, std::size_t piece, Directions directions);

/// A piece of the S-box for each byte that `x` stands for. A registered piece loads on `enable`.
Signal substitute(Builder& builder, const std::string& name, const SboxGenerator& style,
                  std::size_t piece, const DirectionSelect& direction, Signal x,
                  Signal enable = kHigh);

/// For the styles that are tables. Each entry is the S-box's value times each coefficient, end to
/// end, and the inverse S-box's entries follow the forward ones, at `decrypt`.
struct SboxTable {
  Signal address;
  int bits = 8;
  std::vector<std::uint64_t> entries;

  SboxTable(const DirectionSelect& direction, Signal x,
            const std::vector<std::uint8_t>& forward = {1},
            const std::vector<std::uint8_t>& inverse = {1});
  [[nodiscard]] Signal in_logic() const;
  /// The first half of a look-up: the byte's top two bits, and then the entry for each value that
  /// they could have. Six bits address each quarter, which is one LUT a bit on most FPGAs.
  [[nodiscard]] Signal in_quarters() const;
};

/// The second half: the entry that the two bits choose.
Signal chosen_quarter(Builder& module, const DirectionSelect& direction, Signal quarters);

}  // namespace aessim::circuits
