#include "models/circuits/keys/key_table.h"

namespace aessim::circuits {

KeyTableColumn::KeyTableColumn(Builder& builder, std::string name, std::uint64_t keys,
                               TableWrite write, const TablePlace& place, Scope flip_flops)
    : name_(std::move(name)), keys_(keys), write_(write) {
  named(name_ + "_loads", write.when);
  if (keys == 1 || write.value.is_constant()) {
    only_ = builder.delayed(name_, write.value, write.when);
    return;
  }
  ram_ = ram_for(place.target, place.storage, keys, write.value.bits, false);
  if (ram_) return;
  const InScope region(builder, flip_flops);
  flip_flops_ =
      builder.memory(name_, keys, write.value.bits, write.when, write.address, write.value);
}

Signal KeyTableColumn::read(Builder& builder, Signal slots) {
  if (!ram_) return flip_flops_ ? builder.read(*flip_flops_, slots) : only_;
  std::vector<Signal> words;
  for (const Signal slot : slots.split(write_.address.bits)) {
    const std::string copy = name_ + "_copy" + std::to_string(copies_++);
    words.push_back(read_from_ram(builder, copy, *ram_, keys_, write_, slot));
  }
  return netlist::concat(words);
}

}  // namespace aessim::circuits
