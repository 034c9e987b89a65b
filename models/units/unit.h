#pragma once

#include <memory>

#include "models/design/unit_layout.h"
#include "models/units/burst.h"
#include "models/units/target.h"

namespace aessim {

/// One AES transformation, forward and inverse, as a module. It changes each Burst that reaches
/// `in`, and passes it to `out` if that is bound. It is combinational: time belongs to its stage.
class Unit : public BlockingTarget, public BlockingInitiator {
 public:
  OptionalInitiatorSocket out{"out"};

 protected:
  explicit Unit(const sc_core::sc_module_name& name) : BlockingTarget(name) { out.bind(*this); }
};

std::unique_ptr<Unit> make_unit(const char* name, const UnitLayout& layout);

}  // namespace aessim
