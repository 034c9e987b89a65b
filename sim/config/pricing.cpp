#include "models/cost/technology.h"
#include "models/design/error.h"
#include "models/rtl/core.h"
#include "sim/config/config.h"

namespace aessim {

PricedConfig priced(Config config) {
  PricedConfig result{std::move(config), std::nullopt};
  if (!result.target) return result;
  Design& design = result.design;
  const Target& target = *result.target;
  if (const auto flaw = rtl::sbox_obstacle(design)) {
    result.warnings.push_back("this area and clock may be out of reach, given " + *flaw);
  }
  result.cost = cost::price(cost::census_of(design), *target.technology, target.device.get());
  if (!target.automatic_clock) return result;
  if (!result.cost || result.cost->fmax.hertz() <= 0) {
    throw InputError(
        *target.automatic_clock +
        "auto needs an estimate of the clock, and the target gives none. Give a frequency");
  }
  design.clock = result.cost->fmax;
  return result;
}

}  // namespace aessim
