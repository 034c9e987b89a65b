#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "models/cipher/block.h"
#include "models/design/quantities.h"

namespace aessim {

/// How a stage, or a thread, spent the run. The rest of the time it was idle.
struct StageUse {
  std::string name;
  Cycles busy;
  Cycles stalled;
  /// For a stage that every lane has: its name without the lane's.
  std::optional<std::string> name_in_lane{};
};

/// A part of the first block's latency.
struct LatencyPart {
  std::string name;
  Cycles cycles;
};

/// From each message's arrival to its last result.
struct MessageLatency {
  double mean = 0;
  Cycles p99;
  Cycles max;
  Cycles min;
};

/// How a design stands to an offered rate.
struct LineFigures {
  /// The highest line rate that it sustains. None if the messages take no time, on it or the line.
  std::optional<double> max_bits_per_second;
  /// The most payload that had arrived and not yet entered it.
  Bytes buffer;
};

struct CaptureSummary;
struct ThreadStatistics;

/// What a run measured. A figure is absent where the run was too short to have it.
struct RunStatistics {
  Bytes bytes;                      ///< Payload, before padding.
  Bytes zero_padding;               ///< Added to ragged last blocks by `padding: zero`.
  std::uint64_t blocks = 0;         ///< Data blocks, padding included.
  std::uint64_t cipher_blocks = 0;  ///< Those, and the mode's own: H, J0 and tweaks.
  std::uint64_t messages = 0;
  std::uint64_t key_misses = 0;

  Cycles cycles;
  Cycles key_setup;
  std::optional<Cycles> latency;
  std::vector<LatencyPart> latency_parts;
  std::optional<double> interval;
  std::optional<MessageLatency> message_latency;

  std::vector<StageUse> stages;
  std::string bottleneck;

  /// GCM's, for a run of one message.
  std::optional<ByteString> tag;
  /// GCM decryption was given a tag, and computed another.
  bool tag_rejected = false;

  /// Multicore only.
  std::shared_ptr<const ThreadStatistics> threads;

  // These two come from the workload that was run, and not from a machine.
  std::optional<LineFigures> line;
  std::shared_ptr<const CaptureSummary> capture;
};

}  // namespace aessim
