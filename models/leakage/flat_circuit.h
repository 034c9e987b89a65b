#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "models/netlist/module.h"

/// Tests a netlist for side-channel leakage. Nothing here knows what the hardware is for.
namespace aessim::leakage {

/// Twice the number of a gate, plus 1 for its inverse. Gate 0 is the constant 0.
using Literal = std::uint32_t;
using GateId = std::uint32_t;

struct FlatGate {
  /// A `buffer` is never made here. It lets a test take a flip-flop out.
  enum class Kind : std::uint8_t { zero, input, flip_flop, buffer, sum, product, choice };

  Kind kind = Kind::zero;
  /// A flip-flop has its next value. A choice has its select, and then its values for 1 and for 0.
  std::array<Literal, 3> inputs{};
  std::uint32_t word = 0;  ///< Among the circuit's names.
  int bit = 0;

  /// Whether it is stable through a cycle, so that no glitch starts before it.
  [[nodiscard]] bool is_source() const { return kind <= Kind::flip_flop; }
};

/// A module and all below it, as gates of one bit. Enables, resets and memories become gates.
struct FlatCircuit {
  std::vector<FlatGate> gates;
  /// Of words, with the instances that they are in.
  std::vector<std::string> names;
  /// The lowest bit first.
  std::map<std::string, std::vector<Literal>, std::less<>> inputs;
  std::map<std::string, std::vector<Literal>, std::less<>> outputs;

  explicit FlatCircuit(const netlist::Module& top);

  [[nodiscard]] std::string name_of(GateId gate) const;
  /// The gates that are not sources, each after those that it reads.
  [[nodiscard]] std::vector<GateId> in_order() const;
};

}  // namespace aessim::leakage
