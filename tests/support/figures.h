#pragma once

#include <string>

#include "models/traffic/statistics.h"

namespace aessim::test {

/// Every field of a result but its tag, a line each and to the last bit, for comparing two runs.
std::string all_figures(const RunStatistics& run);

}  // namespace aessim::test
