#pragma once

#include "models/circuits/signals.h"

/// ShiftRows and MixColumns. Byte 0 of a block or a column is in its top bits.
namespace aessim::circuits {

/// Times x in AES's field.
Signal twice(Signal byte);

Signal shift_rows(const DirectionSelect& direction, Signal state);

/// A `compact` column has the fewest XORs that we have found, and is twice as deep.
std::string mix_column_name(Directions directions, bool compact);
/// One column, from `x` to `y`.
ModulePtr mix_column_module(Directions directions, bool compact);
Signal mix_columns(Builder& builder, const std::string& name, const DirectionSelect& direction,
                   Signal columns, bool compact);

}  // namespace aessim::circuits
