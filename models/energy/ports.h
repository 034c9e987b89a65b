#pragma once

#include <cstdint>
#include <string_view>

namespace aessim::energy {

/// A design that is being clocked, seen from outside. In each cycle, inputs are set before any
/// output is read.
class Ports {
 public:
  /// One that the design lacks has no bits, and is never set or read.
  struct Port {
    std::size_t number = 0;
    int bits = 0;
  };

  virtual ~Ports() = default;

  virtual Port port(std::string_view name) = 0;
  /// At most 64 bits, from bit `lowest` upwards.
  virtual void set(Port input, std::uint64_t value, int lowest, int count) = 0;
  virtual bool is_high(Port output, int bit) = 0;
  /// Says that these bits are a result, for a design that checks its results.
  virtual void take(Port /*output*/, int /*lowest*/, int /*count*/) {}
  /// Ends the cycle.
  virtual void tick() = 0;
};

}  // namespace aessim::energy
