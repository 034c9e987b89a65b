#pragma once

#include <string>

#include "models/circuits/found/gate_list.h"
#include "models/circuits/signals.h"

namespace aessim::circuits::found {

/// The circuit's outputs for `x`, each gate called after `name`. `scopes` has one for each gate, or
/// none if all are in the builder's own.
Signal wired(const std::string& name, const GateList& circuit, Signal x,
             const std::vector<Scope>& scopes = {});

}  // namespace aessim::circuits::found
