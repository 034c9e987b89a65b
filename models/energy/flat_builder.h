#pragma once

#include <array>
#include <tuple>

#include "models/cost/gate_builder.h"
#include "models/energy/flat_graph.h"

namespace aessim::energy {

/// Where new nodes belong, and how large they are.
struct NodeShape {
  std::uint8_t account = 0;
  int width = 1;
  /// How many like it each stands for.
  float times = 1;
};

/// Adds nodes to a graph.
class FlatBuilder {
 public:
  explicit FlatBuilder(FlatGraph& graph) : graph_(graph) { graph.nodes.emplace_back(); }

  std::uint8_t account(std::string_view part, bool in_lane);
  Literal add(Node::Kind kind, NodeShape shape, const Literal* inputs, std::size_t count,
              std::uint32_t detail = 0);
  Literal add(Node::Kind kind, NodeShape shape, std::initializer_list<Literal> inputs = {},
              std::uint32_t detail = 0) {
    return add(kind, shape, inputs.begin(), inputs.size(), detail);
  }
  Literal both(NodeShape shape, Literal a, Literal b);
  Literal bit_of(Literal byte, std::uint32_t number);
  Literal byte_of(const std::array<Literal, 8>& bits);

  /// Gives a flip-flop its input, with the multiplexer and the gate that its enable and its reset
  /// take. `clock_gate` tells apart the gates of one enable, and is 0 where there is none.
  void connect(Literal flip_flop, NodeShape shape, const std::array<Literal, 3>& inputs,
               std::uint8_t reset_value, std::size_t clock_gate);

 private:
  FlatGraph& graph_;
  std::map<std::tuple<Literal, Literal, std::size_t>, std::size_t> banks_;
};

}  // namespace aessim::energy
