#pragma once

#include "models/circuits/core.h"

namespace aessim::circuits {

/// What an engine's probes are called. Each is one bit, about the cycle in hand.
namespace engine_probes {
/// The front has a message, or the work on a new key.
inline constexpr const char* kActive = "active";
inline constexpr const char* kForKey = "for_key";
inline constexpr const char* kHasInput = "has_input";
/// Its step waits for no earlier one.
inline constexpr const char* kIsDue = "is_due";
inline constexpr const char* kIssues = "issues";
inline constexpr const char* kEnciphers = "enciphers";
inline constexpr const char* kInFlight = "in_flight";
/// The oldest step is done, and the mode, or the output, has no room for it.
inline constexpr const char* kModeIsFull = "mode_is_full";
inline constexpr const char* kOutputIsFull = "output_is_full";
inline constexpr const char* kHashing = "hashing";
}  // namespace engine_probes

/// A design that has a stream, with the ports that docs/engine.md describes. `cipher` is from
/// `build_engine_cipher`.
ModulePtr build_engine(const Design& design, const TargetMemory& target, const Core& cipher);

}  // namespace aessim::circuits
