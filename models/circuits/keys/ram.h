#pragma once

#include <optional>

#include "models/circuits/signals.h"
#include "models/circuits/target_memory.h"

namespace aessim::circuits {

struct TableWrite {
  Signal when;
  Signal address;
  Signal value;
};

/// Tiles of one shape, side by side to `bits` bits, as a module that is priced whole. With
/// `write`, `write_data` goes to `write_address`. `y` is the word at `address`, a cycle later if
/// the tiles are block RAM.
ModulePtr ram_bank(const RamShape& shape, std::uint64_t words, int bits);

/// The RAM that holds a table in the least area, or none if it is to be flip-flops. Block RAM needs
/// each address a cycle before the word, so it can serve only a reader that is `foreseen`.
std::optional<RamShape> ram_for(const TargetMemory& target, KeyStorage storage, std::uint64_t words,
                                int bits, bool foreseen);

/// A table in RAM with one reader, and the word that is now at `address`. A word in block RAM can
/// be read from the second cycle after it was written.
Signal read_from_ram(Builder& builder, const std::string& name, const RamShape& shape,
                     std::uint64_t words, const TableWrite& write, Signal address);

}  // namespace aessim::circuits
