#pragma once

#include "models/circuits/signals.h"

namespace aessim::circuits {

inline constexpr const char* kMux4Row = "mux4_bit";

/// Four words of `bits` bits, `a` to `d`, and `select` to choose `y`.
ModulePtr mux4_module(int bits);

/// `words[index]`, through a tree of four-way multiplexers. Left to itself, synthesis maps a wide
/// multiplexer to anything up to twice the size.
Signal select_word(Builder& builder, const std::string& name, Signal index,
                   std::vector<Signal> words);

}  // namespace aessim::circuits
