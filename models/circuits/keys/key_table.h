#pragma once

#include "models/circuits/keys/key_setup.h"

namespace aessim::circuits {

/// One word for each key that the core holds. With one key it is a register, and slots have no
/// bits.
class KeyTableColumn {
 public:
  KeyTableColumn(Builder& builder, const std::string& name, std::uint64_t keys, Signal slot,
                 const KeyWrite& write, std::string_view part = kKeyTable.part) {
    const Signal when = named(name + "_loads", write.when);
    if (keys == 1 || write.value.is_constant()) {
      only_ = builder.delayed(name, write.value, when);
    } else {
      const InScope region(builder, {part, kKeyTable.region});
      memory_ = builder.memory(name, keys, write.value.bits, when, slot, write.value);
    }
  }

  /// A word for each of `slots`, which are given end to end, or one that serves them all.
  Signal read(Builder& builder, Signal slots) const {
    return memory_ ? builder.read(*memory_, slots) : only_;
  }

 private:
  Signal only_;
  std::optional<netlist::MemoryId> memory_;
};

}  // namespace aessim::circuits
