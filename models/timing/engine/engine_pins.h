#pragma once

#include <memory>

#include "models/design/design.h"

namespace aessim {

/// What an engine's user has on its ports. The keys and the descriptor are of one message.
struct EngineOffer {
  bool key = false;
  bool second_key = false;
  bool descriptor = false;
  std::uint64_t slot = 0;
  bool beat = false;
  bool last_beat = false;
  std::uint64_t beat_bytes = 0;
};

/// What happens in one cycle.
struct EngineCycle {
  bool takes_key;
  bool takes_descriptor;
  bool takes_beat;
  bool gives_beat;
  bool gives_last_beat;
  bool gives_tag;
  // These are the engine's probes.
  bool active;
  bool for_key;
  bool has_input;
  bool is_due;
  bool issues;
  bool enciphers;
  bool in_flight;
  bool mode_is_full;
  bool output_is_full;
  bool hashing;
  /// Nothing was transferred, and no register changed.
  bool is_still;
};

/// The control of an engine's netlist, just after reset. Its results are always taken, and a tag to
/// check is always on offer.
class EnginePins {
 public:
  /// `cipher` gives every message's direction and AAD length, and every key's size.
  EnginePins(const Design& design, const CipherSpec& cipher);
  ~EnginePins();

  EngineCycle clock(const EngineOffer& offer);

  /// All that decides what it will do.
  [[nodiscard]] std::string state() const;
  void restore(const std::string& state);

 private:
  struct Named;
  std::unique_ptr<Named> pins_;
};

}  // namespace aessim
