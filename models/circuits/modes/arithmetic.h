#pragma once

#include "models/circuits/signals.h"

/// The arithmetic that several modes share.
namespace aessim::circuits {

/// `number` + 1, of any width. It wraps round.
Signal incremented(Builder& builder, const std::string& name, Signal number);

/// The `count` numbers from {`high`, `low`} upwards, where `low` counts `count`, which is a power
/// of two. `higher` is `high` + 1.
std::vector<Signal> counting_from(Signal high, Signal higher, Signal low, int count);

/// Times x in GF(2^128), where bit 0 is the constant term.
Signal doubled(Signal element);

}  // namespace aessim::circuits
