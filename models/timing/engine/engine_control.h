#pragma once

#include <memory>

#include "models/timing/engine/engine_pins.h"

namespace aessim {

/// Clocks an engine's control from reset, as EnginePins does, but works out each cycle only once.
/// Control holds no counter of the data, so a run keeps coming back to the same few states.
///
/// Each thread keeps what it has learnt of its last engine, as a design is often run several times.
class EngineControl {
 public:
  EngineControl(const Design& design, const CipherSpec& cipher);
  ~EngineControl();
  EngineControl(const EngineControl&) = delete;
  EngineControl& operator=(const EngineControl&) = delete;

  EngineCycle clock(const EngineOffer& offer);

 private:
  struct Known;
  static std::unique_ptr<Known>& last_known();

  std::unique_ptr<Known> known_;
};

}  // namespace aessim
