#pragma once

#include <valarray>

#include "models/energy/flat_graph.h"
#include "models/energy/ports.h"

namespace aessim::energy {

/// How much happened: for each account of a graph, an amount in each column of its prices.
using Tally = std::valarray<double>;

/// Clocks a flat graph, and counts its transitions.
///
/// Control has its true values, and so takes its true cycles. A module that is priced whole gives a
/// hash of its inputs, which changes when its true result would. Gates take no time, so glitches
/// are expected numbers: they start where two inputs of a gate race, and grow as they pass through
/// more logic, until a register stops them.
class Activity final : public Ports {
 public:
  /// Both must outlive it.
  Activity(const FlatGraph& graph, const Prices& prices);

  Port port(std::string_view name) override;
  void set(Port input, std::uint64_t value, int lowest, int count) override;
  bool is_high(Port output, int bit) override;
  void tick() override;

  /// All that has happened since it was last asked. The columns of leakage stay at 0.
  Tally take_tally();

 private:
  /// A node in this cycle. A bit fills its byte. The fields are wider than that, as the compiler
  /// must take a store to a byte to change anything.
  struct Level {
    std::uint16_t value = 0;
    std::uint16_t flips = 0;
    float glitches = 0;  ///< On each bit.
  };

  [[nodiscard]] Level at(Literal literal) const {
    Level level = levels_[literal / 2];
    level.value ^= -(literal & 1) & 0xff;
    return level;
  }

  void change(NodeId id, unsigned value, float glitches);
  void settle();
  void evaluate(NodeId id);
  void evaluate_wiring(NodeId id, const Node& node, const Literal* inputs);
  void evaluate_table(NodeId id, const Node& node, const Literal* inputs);
  void evaluate_module(NodeId id, const Node& node, const Literal* inputs);

  const FlatGraph& graph_;
  const Prices& prices_;
  float race_;
  float passed_;
  /// For each node, where its readers start in `readers_`.
  std::vector<std::uint32_t> first_readers_;
  std::vector<NodeId> readers_;

  std::vector<Level> levels_;
  /// A bit for each node, set if it must be evaluated.
  std::vector<std::uint64_t> stale_;
  bool settled_ = false;
  std::vector<NodeId> moved_;
  std::vector<std::pair<NodeId, unsigned>> loaded_;

  /// For each node, on each of its bits. A module has its work instead.
  std::vector<float> transitions_;
  std::vector<std::uint64_t> bank_loads_;
  std::uint64_t cycles_ = 0;
};

}  // namespace aessim::energy
