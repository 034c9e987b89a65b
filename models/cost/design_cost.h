#pragma once

#include "models/circuits/hardware.h"
#include "models/cost/survey.h"

namespace aessim::cost {

/// Builds a hardware design's netlist and prices it. `device` may be null. Throws
/// circuits::Obstacle.
///
/// It is safe on any thread. Each thread keeps the last lane that it built and mapped, as the next
/// design of a sweep or a search often has the same.
CostEstimate estimate(const Design& design, const Technology& technology,
                      const Device* device = nullptr);

}  // namespace aessim::cost
