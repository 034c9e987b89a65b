#pragma once

#include "models/circuits/found/gate_list.h"

/// The smallest circuits that tools/circuit_search has found.
namespace aessim::circuits::found {

const GateList& sbox();
const GateList& inverse_sbox();
/// Undoes the affine map with which the S-box ends.
const GateList& inverse_affine();
/// One column, with its first row in the top byte.
const GateList& mix_column();

}  // namespace aessim::circuits::found
