#pragma once

#include <string>
#include <vector>

#include "models/netlist/module.h"

namespace aessim::netlist {

class Builder;

/// A net of the module that is being built, or a constant. One of no bits is absent, and passes
/// through every operation.
///
/// Operations check widths, and throw std::logic_error where they differ. They fold constants, and
/// the same operation on the same signals gives the same signal, so `==` compares meanings.
struct Signal {
  Builder* builder = nullptr;  ///< None for a constant.
  std::uint64_t value = 0;     ///< The cell's number, or the constant.
  int bits = 0;

  [[nodiscard]] bool present() const { return bits != 0; }
  [[nodiscard]] bool is_constant() const { return builder == nullptr; }
  /// `count` bits, from bit `lowest` upwards.
  [[nodiscard]] Signal low(int count, int lowest = 0) const;
  /// `count` bits, starting `skip` bits below the top.
  [[nodiscard]] Signal top(int count, int skip = 0) const {
    return low(count, bits - skip - count);
  }
  [[nodiscard]] Signal bit(int number) const { return low(1, number); }
  /// Equal pieces of `count` bits, the top one first.
  [[nodiscard]] std::vector<Signal> split(int count) const;

  bool operator==(const Signal& other) const {
    return builder == other.builder && value == other.value && bits == other.bits;
  }
  bool operator!=(const Signal& other) const { return !(*this == other); }
};

constexpr Signal constant(int bits, std::uint64_t value) {
  return {nullptr, value & low_mask(bits), bits};
}
inline constexpr Signal kLow = constant(1, 0);
inline constexpr Signal kHigh = constant(1, 1);

/// Gives a net its name in the Verilog, unless it has one.
Signal named(std::string name, Signal signal);

/// The most significant first.
Signal concat(const std::vector<Signal>& parts);
Signal repeat(Signal part, int times);

Signal operator~(Signal a);
Signal operator&(Signal a, Signal b);
Signal operator|(Signal a, Signal b);
Signal operator^(Signal a, Signal b);
Signal mux(Signal select, Signal if_high, Signal if_low);
/// Balanced trees. Of no terms, they are kLow.
Signal any_of(const std::vector<Signal>& terms);
Signal xor_of(const std::vector<Signal>& terms);

/// These take words of at most 64 bits. An absent word reads as 0.
Signal equal(Signal a, Signal b);
Signal equal(Signal a, std::uint64_t b);
/// Made of gates. As an operator it would become a carry chain, which is slow for a few bits.
Signal at_least(Signal a, Signal b);
Signal at_least(Signal a, std::uint64_t b);
Signal plus(Signal a, std::int64_t step);

/// Constants of `bits` bits, chosen by `index`. An index that is not listed never matters.
Signal table(Signal index, int bits, std::vector<Table::Entry> entries);

}  // namespace aessim::netlist
