#pragma once

#include <optional>
#include <string>
#include <vector>

#include "models/design/quantities.h"

namespace aessim {

/// A kind of resource is absent where the technology has none.
struct Area {
  std::optional<std::uint64_t> luts;
  std::optional<std::uint64_t> ffs;
  std::optional<std::uint64_t> brams;
  std::optional<std::uint64_t> gate_equivalents;
};

struct PartArea {
  std::string name;
  Area area;
};

/// One kind of thing on a path, and its share of the delay.
struct PathElement {
  std::string name;
  double nanoseconds = 0;
};

/// What a hardware design costs in one technology.
struct CostEstimate {
  Area total;
  std::vector<PartArea> parts;  ///< They add up to `total`.
  /// Those of its LUTs that serve as RAM or as shift registers.
  std::optional<std::uint64_t> luts_as_memory;
  Frequency fmax = Frequency::from_hertz(0);
  std::optional<bool> fits;  ///< Absent without a device.
  /// The logic cells that a device must have, margin included. Absent without a device, or where
  /// the technology's packing is unknown.
  std::optional<std::uint64_t> logic_cells;

  std::uint64_t random_bits_per_cycle = 0;  ///< What masking takes in.

  std::string critical_place;
  std::vector<PathElement> critical_path;  ///< The slowest element first.
  std::string technology;
  std::string flow;         ///< The synthesis that the technology's table was fitted to.
  std::string clock_basis;  ///< "routed", "unrouted" or "estimated".
  std::string device;       ///< Empty without one.
  Area capacity;            ///< The device's.
};

}  // namespace aessim
