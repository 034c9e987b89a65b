#pragma once

#include "models/circuits/signals.h"

/// Karatsuba's multiplication of polynomials over GF(2), in the steps between which a register can
/// stand. A polynomial has its constant term in its top bit, as in GCM.
///
/// Three products of halves do the work of four. The halving stops at 16 bits, below which LUTs
/// gain nothing by it.
namespace aessim::circuits::karatsuba {

inline constexpr const char* kProductRow = "product16";
inline constexpr const char* kReduceRow = "ghash_reduce";

/// Each `bits` of a factor, as all the sums of its pieces that are to be multiplied.
Signal spread(Builder& builder, const std::string& name, Signal factor, int bits);
/// Piece by piece.
Signal multiply(Builder& builder, const std::string& name, Signal a, Signal b);
/// The products of factors of `bits`, each twice as wide, from those of their pieces.
Signal join(Builder& builder, const std::string& name, Signal products, int bits);
/// Modulo GCM's polynomial.
Signal reduce(Builder& builder, const std::string& name, Signal polynomial);

ModulePtr product_module();
ModulePtr reduce_module(int bits);

}  // namespace aessim::circuits::karatsuba
