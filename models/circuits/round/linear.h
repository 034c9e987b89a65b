#pragma once

#include "models/circuits/signals.h"

/// ShiftRows and MixColumns. Byte 0 of a block or a column is in its top bits.
namespace aessim::circuits {

/// Times x in AES's field.
Signal twice(Signal byte);

Signal shift_rows(const DirectionSelect& direction, Signal state);

std::string mix_column_name(Directions directions);
/// One column, from `x` to `y`.
ModulePtr mix_column_module(Directions directions);
Signal mix_columns(Builder& builder, const std::string& name, const DirectionSelect& direction,
                   Signal columns);

}  // namespace aessim::circuits
