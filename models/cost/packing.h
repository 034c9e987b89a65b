#pragma once

#include "models/cost/survey.h"

namespace aessim::cost {

/// Fills in what `surveyed` says of packing. `mapped` holds each module that is not priced whole.
void survey_packing(const netlist::ModulePtr& top, const MappedModules& mapped, Survey& surveyed);

/// The logic cells that a device must have for a design, with a margin for the estimate's error.
/// None where the technology's packing is unknown.
std::optional<std::uint64_t> logic_cells(const Survey& surveyed, const Area& total,
                                         Packing packing);

}  // namespace aessim::cost
