#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "models/design/choices.h"
#include "models/design/quantities.h"

namespace aessim {

/// Which key each message uses. `zipf` draws key k, counting from 1, with weight 1/k.
enum class KeyOrder { round_robin, uniform, zipf };
/// What a captured packet counts as.
enum class Wire { as_captured, ethernet };

template <>
inline constexpr Names<3> kNames<KeyOrder>{"round_robin", "uniform", "zipf"};
template <>
inline constexpr Names<2> kNames<Wire>{"as_captured", "ethernet"};

/// What it costs a host to hand hardware a message. The defaults cost nothing.
struct HostSpec {
  /// The set-up for each message is given in one of these two.
  double setup_cycles = 0;
  double setup_seconds = 0;
  std::optional<double> link_bits_per_second;
};

struct WeightedSize {
  Bytes size;
  std::uint64_t weight = 1;
};

/// The messages that are offered, and when.
struct WorkloadSpec {
  /// One size, or a mix. Unused with `input` or `capture`.
  std::vector<WeightedSize> sizes{{Bytes{1024}, 1}};
  /// A file that is the one message, or with `sector` a message for each sector. "-" is stdin.
  std::optional<std::string> input;
  std::optional<Bytes> sector;
  /// A pcap or pcapng file that gives the messages' sizes.
  std::optional<std::string> capture;
  Wire wire = Wire::as_captured;
  /// None: one message, or every packet of `capture` once. A capture repeats to reach a number.
  std::optional<std::uint64_t> messages;
  std::uint64_t keys = 1;
  KeyOrder key_order = KeyOrder::round_robin;
  /// None: every message is waiting at cycle 0.
  std::optional<double> bits_per_second;
  Bytes overhead{0};
  HostSpec host;
  std::uint64_t seed = 1;
};

}  // namespace aessim
