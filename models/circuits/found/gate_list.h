#pragma once

#include <array>
#include <cstdint>
#include <vector>

/// Circuits of single gates, as tools/circuit_search finds them.
namespace aessim::circuits::found {

/// Each odd one inverts the one before it. A multiplexer's first input chooses its second if high,
/// and its third if low.
enum GateKind : std::uint8_t { kXor, kXnor, kAnd, kNand, kOr, kNor, kMux, kNmux };

/// The inputs come first, from the lowest bit up, and then each gate's output.
using Net = std::uint16_t;

struct Gate {
  GateKind kind = kXor;
  std::array<Net, 3> from{};

  [[nodiscard]] GateKind uninverted() const { return static_cast<GateKind>(kind & ~1); }
  [[nodiscard]] std::size_t inputs() const { return uninverted() == kMux ? 3 : 2; }

  /// `Bits` is a signal, or a value for each of many inputs.
  template <typename Bits, typename Mux>
  [[nodiscard]] Bits of(const std::vector<Bits>& nets, const Mux& mux) const {
    const Bits& a = nets[from[0]];
    const Bits& b = nets[from[1]];
    const Bits plain = uninverted() == kXor   ? a ^ b
                       : uninverted() == kAnd ? a & b
                       : uninverted() == kOr  ? a | b
                                              : mux(a, b, nets[from[2]]);
    return kind == uninverted() ? plain : ~plain;
  }
};

struct GateList {
  Net inputs = 0;
  /// Each reads only earlier nets.
  std::vector<Gate> gates;
  std::vector<Net> outputs;
};

}  // namespace aessim::circuits::found
