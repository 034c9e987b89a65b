#pragma once

#include <optional>

#include "models/design/design.h"
#include "models/traffic/traffic.h"

namespace aessim {

/// A design's workload, with its files open.
struct Workload {
  MessageContents contents;
  /// The whole payload, as nearly as it is known beforehand.
  std::optional<double> bytes;
  bool one_message = true;
};

/// Throws InputError for a file that cannot be read, or a run that is sure to be too long to count.
Workload open_workload(const Design& design);

}  // namespace aessim
