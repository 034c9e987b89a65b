#pragma once

#include "models/circuits/keys/key_table.h"
#include "models/circuits/lane/lane.h"

namespace aessim::circuits {

/// Gives a lane its precomputed round keys. Keys in flip-flops are the core's, and come in through
/// ports. Keys in RAM are the lane's own: each place that adds a key has a RAM with just the round
/// keys that it can need, and one for each of the set-up unit's writers that makes any of them.
class StoredKeys {
 public:
  StoredKeys(Builder& builder, Lane& lane, const Design& design, const TargetMemory& target);

  /// The key that a block needs in each of `cases`.
  Signal read(const std::string& name, const Cases& cases, Signal slot);

 private:
  /// The round keys that one reader needs from one writer.
  struct Share {
    std::vector<int> rounds;
    Signal from_ram;
  };

  [[nodiscard]] std::size_t writer_for(const Case& job) const;
  Signal key_port(std::size_t round, Signal slot);
  const TableWrite& write_port(std::size_t writer);
  Signal through_ram(const std::string& name, const Cases& cases, Signal slot, std::size_t writer,
                     const std::vector<int>& rounds);

  Builder& builder_;
  Lane& lane_;
  TablePlace place_;
  SetupShape setup_;
  std::vector<Signal> read_slots_;
  std::vector<Signal> read_keys_;  ///< For each of the lane's `key_reads`.
  /// The address of each is the number of a round key.
  std::array<TableWrite, kMostKeyWriters> write_ports_{};
  Signal write_slot_;
};

}  // namespace aessim::circuits
