#pragma once

#include "models/circuits/lane/flow_control.h"
#include "models/circuits/lane/lane.h"

namespace aessim::circuits {

/// What the segments of a lane share while it is built.
struct LaneParts {
  LaneParts(Builder& module, Lane& built)
      : builder(module), plan(built.plan), key_path(built.key_path), lane(built) {}

  Builder& builder;
  const LanePlan& plan;
  const KeyPath& key_path;
  Lane& lane;
  Signal reset;
  BlockSignals port;
  /// The registers of the segments that are alone.
  BlockSignals common;
  /// What each segment offers. Registers that are read before they are written are here in advance.
  std::vector<BlockSignals> held;
  Flow flow;

  [[nodiscard]] DirectionSelect direction_of(const BlockSignals& block) const {
    return {plan.directions, block.decrypt};
  }
  /// The stored key that a block needs in each of `cases`.
  Signal stored_key(const std::string& name, const Cases& cases, Signal slot);
  /// Declares a segment's register for a field, unless it has one.
  void declare(std::size_t segment, const BlockField& field, int bits);

 private:
  Signal key_port(std::size_t round, Signal slot);

  std::vector<Signal> read_slots_;
  std::vector<Signal> read_keys_;  ///< For each of the lane's `key_reads`.
};

/// Adds one segment's logic, and the writes to its registers.
void add_segment(LaneParts& parts, std::size_t segment);

}  // namespace aessim::circuits
