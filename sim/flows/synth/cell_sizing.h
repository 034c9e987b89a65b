#pragma once

#include "sim/flows/synth/flat_cells.h"
#include "sim/flows/synth/rtl_source.h"

namespace aessim {

/// The library as Yosys and ABC read it, which must be in the workspace.
inline constexpr const char* kMappingLibrary = "mapping.lib";

/// Has ABC buffer every net and size every gate, for the slowest paths of the whole design. It
/// changes no logic, so shares stay apart, and it leaves the registers and their clocks alone.
/// Every cell must be in the library. Throws InputError.
void buffer_and_size(FlatCells& design, const std::vector<std::string>& clocks,
                     const CellLibrary& library, const Workspace& work);

}  // namespace aessim
