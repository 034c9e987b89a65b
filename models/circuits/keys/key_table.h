#pragma once

#include "models/circuits/keys/ram.h"

namespace aessim::circuits {

/// Where tables of keys may go.
struct TablePlace {
  const TargetMemory& target;
  KeyStorage storage = KeyStorage::registers;
};

/// One word for each key that the core holds, to be read in the cycle in which it is asked for.
/// With one key it is a register, and slots have no bits.
class KeyTableColumn {
 public:
  KeyTableColumn(Builder& builder, std::string name, std::uint64_t keys, TableWrite write,
                 const TablePlace& place, Scope flip_flops = kKeyTable);

  /// A word for each of `slots`, which are given end to end, or one that serves them all. In RAM,
  /// each reader has a copy of the table.
  Signal read(Builder& builder, Signal slots);

 private:
  std::string name_;
  std::uint64_t keys_;
  TableWrite write_;
  Signal only_;
  std::optional<netlist::MemoryId> flip_flops_;
  std::optional<RamShape> ram_;
  int copies_ = 0;
};

}  // namespace aessim::circuits
