#pragma once

#include <string_view>
#include <vector>

#include "models/circuits/sbox/sbox.h"

/// The S-box of masked designs, before its secrets are split into shares. It inverts in the normal
/// basis, with one multiplication and one register in each step, so each step can become a gadget.
namespace aessim::circuits {

/// From a word x to its top `kept_bits`, followed by held * factor + square(x).
struct InversionStep {
  std::string_view name;
  std::string_view purpose;
  int bits = 0;  ///< Of x.
  /// `held` is the top of x, and `factor` its bottom. They may overlap.
  int held_bits = 0;
  int factor_bits = 0;
  int kept_bits = 0;
  int product_bits = 0;
  /// held * factor + addend, for some product that is linear in each of the two.
  Signal (*times)(Signal held, Signal factor, Signal addend) = nullptr;
  /// Linear, and none if the step adds nothing.
  Signal (*square)(Signal x) = nullptr;
};

/// a * b + c in GF(4) or GF(16), by the bits of an element. Every step is made of these.
ModulePtr tower_product(int bits);

/// For an S-box of so many registers, which `masked_sbox_cycles` gives.
const std::vector<const InversionStep*>& inversion_steps(Cycles registers);
/// The same steps as an S-box's pieces, between two changes of basis.
const SboxGenerator& maskable_sbox(Cycles registers);

/// The style that a design is built with. A masked one has its own, whatever it names.
const SboxGenerator& sbox_of(const HardwareSpec& hardware);

}  // namespace aessim::circuits
