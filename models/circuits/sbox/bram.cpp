#include "models/circuits/sbox/sbox.h"

namespace aessim::circuits {
namespace {

Signal table_in_ram(Builder& module, const DirectionSelect& direction, Signal x) {
  const SboxTable sbox(direction, x);
  return module.read(module.block_rom("rom", sbox.bits, sbox.entries), sbox.address);
}

}  // namespace

const SboxGenerator& bram_sbox() {
  static const SboxGenerator style{
      "bram",
      {{"ram_sbox", "The S-box, in block RAM. It takes a cycle.", 8, true, table_in_ram, true}},
      lut_sbox};
  return style;
}

}  // namespace aessim::circuits
