#pragma once

#include <functional>
#include <map>

#include "models/cost/survey.h"
#include "models/energy/prices.h"

namespace aessim::energy {

using cost::Literal;
using NodeId = std::uint32_t;

/// Where a node's energy is reported.
struct Account {
  std::string_view part;
  /// Whether every lane has such a node.
  bool in_lane = false;
};

/// A bit, or a byte.
struct Node {
  enum class Kind : std::uint8_t {
    source,     ///< The constant 0, an input, or an output of the module before it.
    flip_flop,  ///< Its input is in its bank.
    bit,        ///< Bit number `detail` of a byte.
    byte,       ///< Of eight bits.
    and_gate,
    xor_gate,
    mux,
    table,  ///< `detail` is its truth, as in cost::Gate.
    /// Priced whole: number `detail` of the graph's. Each port's inputs end with a 0.
    module,
  };

  Kind kind = Kind::source;
  std::uint8_t width = 1;
  std::uint8_t account = 0;
  /// Whether its inputs all come straight from registers or ports, and so arrive together.
  bool has_early_inputs = true;
  std::uint32_t detail = 0;
  std::uint32_t first_input = 0;
  std::uint32_t input_count = 0;
  /// How many bits of the hardware it stands for.
  float bits = 0;
};

struct WholeModule {
  std::size_t price = 0;  ///< Its place in Prices::modules.
  float depth = 1;
  float gates = 0;  ///< The area of each unit.
  /// They are the nodes that follow it.
  std::uint32_t outputs = 0;
};

/// Flip-flops that load together.
struct Bank {
  Literal loads = 0;
  bool is_gated = false;
  /// Each flip-flop, and what it loads.
  std::vector<std::pair<NodeId, Literal>> flip_flops{};
};

/// The gates that a design's area was priced from, with every copy of every module laid flat. Logic
/// comes after the nodes that it reads.
struct FlatGraph {
  struct Port {
    std::string name;
    int bits = 0;
    /// All bits, or all bytes, from the lowest up.
    std::vector<Literal> literals;
  };

  std::vector<Node> nodes;
  std::vector<Literal> inputs;
  std::vector<WholeModule> modules;
  std::vector<Bank> banks;
  std::vector<Account> accounts;
  std::vector<Port> ports;
};

/// What a design is flattened with.
struct FlatteningRules {
  const cost::Technology& technology;
  const Prices& prices;
  /// Those that it lacks are added.
  cost::MappedModules& mapped;
  std::function<bool(const netlist::Instance&)> is_in_lane;
};

FlatGraph flatten(const netlist::ModulePtr& top, const FlatteningRules& rules);

}  // namespace aessim::energy
