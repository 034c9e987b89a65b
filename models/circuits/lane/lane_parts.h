#pragma once

#include "models/circuits/lane/flow_control.h"
#include "models/circuits/lane/stored_keys.h"

namespace aessim::circuits {

/// What the segments of a lane share while it is built.
struct LaneParts {
  LaneParts(Builder& module, Lane& built, const Design& design, const TargetMemory& target)
      : builder(module),
        plan(built.plan),
        key_path(built.key_path),
        lane(built),
        stored_keys(module, built, design, target),
        isolates(design.hardware.clock_gating) {}

  Builder& builder;
  const LanePlan& plan;
  const KeyPath& key_path;
  Lane& lane;
  StoredKeys stored_keys;
  /// Whether logic is shielded from data that is not meant for it.
  bool isolates;
  Signal reset;
  BlockSignals port;
  /// The registers of the segments that are alone.
  BlockSignals common;
  /// What each segment offers. Registers that are read before they are written are here in advance.
  std::vector<BlockSignals> held;
  Flow flow;
  /// In a stage that overlaps its blocks: a block's result, and its cycle in the stage.
  BlockSignals late_result;
  std::uint64_t late_tick = 0;
  bool foresees_result = false;
  /// If so: a write that would put the result in a register in the cycle before it is offered. It
  /// has no value where that cycle is not fixed.
  KeyWrite result_ahead;
  /// That write, if it happens, is of a result, and not of a round on the way to one.
  Signal result_is_next;

  [[nodiscard]] DirectionSelect direction_of(const BlockSignals& block) const {
    return {plan.directions, block.decrypt};
  }
  /// The round key to add: this lane's own, or else the leading lane's of the same name.
  Signal shared_key(const std::string& name, Signal key);
  /// Declares a segment's register for a field, unless it has one.
  void declare(std::size_t segment, const BlockField& field, int bits);
};

/// Adds one segment's logic, and the writes to its registers.
void add_segment(LaneParts& parts, std::size_t segment);

}  // namespace aessim::circuits
