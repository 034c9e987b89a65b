#pragma once

#include <initializer_list>

#include "models/cost/gate_graph.h"

namespace aessim::cost {

inline constexpr Literal kZero = 0;
inline constexpr Literal kOne = 1;

/// Adds gates to a graph, folding constants and reusing a gate that is there already.
class GateBuilder {
 public:
  GateBuilder(std::vector<Gate>& gates, std::size_t expected);

  /// What the gates that follow are part of, and how wide they are.
  void begin(netlist::CellId cell, std::uint8_t scope, std::uint8_t region) {
    blank_.cell = cell;
    blank_.scope = scope;
    blank_.region = region;
  }
  void set_width(int width) { blank_.width = static_cast<std::uint8_t>(width); }

  /// A gate that is like no other.
  Literal fresh(Gate::Kind kind);
  Literal shared(Gate::Kind kind, const Literal* inputs, std::size_t count,
                 std::uint64_t function = 0);
  Literal shared(Gate::Kind kind, std::initializer_list<Literal> inputs,
                 std::uint64_t function = 0) {
    return shared(kind, inputs.begin(), inputs.size(), function);
  }

  Literal both(Literal a, Literal b);
  Literal either(Literal a, Literal b) { return both(a ^ 1, b ^ 1) ^ 1; }
  Literal differ(Literal a, Literal b);
  Literal choose(Literal select, Literal if_high, Literal if_low);
  /// A balanced tree. It uses up `terms`.
  Literal all(std::vector<Literal>& terms);
  /// The function of `index`'s first `count` bits whose values start at `truth`, split on the later
  /// bits until it fits gates of `most_inputs`.
  Literal table(const Literal* index, int count, const char* truth, int most_inputs);

 private:
  GateId& place_for(const Gate& gate);

  std::vector<Gate>& gates_;
  Gate blank_;
  /// An open hash table, in which 0 is vacant.
  std::vector<GateId> seen_;
};

}  // namespace aessim::cost
