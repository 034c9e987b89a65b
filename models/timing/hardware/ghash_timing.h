#pragma once

#include <vector>

#include "models/design/cipher_spec.h"
#include "models/design/hardware_spec.h"
#include "models/timing/hardware/batch.h"
#include "models/traffic/statistics.h"

namespace aessim {

/// When GCM's multipliers take each step. Steps go in order, to the lanes in turn. Within a message
/// a lane's step needs the product of its step before, so a multiplier's extra registers hold up a
/// message unless there are lanes to fill them.
class GhashTiming {
 public:
  /// The cipher may run at most `window` blocks ahead of the multipliers.
  GhashTiming(const GhashSpec& spec, const CipherSpec& cipher, std::size_t window);

  /// When the cipher may take another block. kNever until more blocks have been hashed.
  [[nodiscard]] Cycles gate() const {
    return outstanding_ >= window_ ? kNever : taken_[issue_cursor_];
  }
  /// Whether the gate is known for so many more blocks.
  [[nodiscard]] bool knows_gate_for(std::size_t blocks) const {
    return outstanding_ + blocks <= window_;
  }
  /// How many of `most` blocks find the gate open, if one comes each `period` from `now`.
  [[nodiscard]] std::size_t blocks_ungated(std::size_t most, Cycles now, Cycles period) const {
    most = std::min(most, window_ - outstanding_);
    // Times in the ring only rise, so the last one often answers for all.
    if (most == 0 || taken_[wrapped(issue_cursor_ + most - 1)] <= now) return most;
    std::size_t count = 0;
    for (; count < most && taken_[wrapped(issue_cursor_ + count)] <= now; ++count) now += period;
    return count;
  }
  /// Whether the gate stays open beyond where it is known, if the blocks that are not yet hashed
  /// complete one each `period` after `now`. They must be of one message, whose AAD may be to come.
  [[nodiscard]] bool keeps_pace(Cycles now, Cycles period, bool before_aad) const {
    const Multiplier& only = multipliers_.front();
    const Cycles first_needed = now + period * (window_ - outstanding_);
    return multipliers_.size() == 1 && spec_.interval + spec_.extra_latency <= period &&
           !(before_aad && aad_steps_ != 0) && outstanding_ < window_ &&
           std::max({last_start_, only.free, only.product_ready}) <= first_needed;
  }
  void blocks_issued(std::size_t count) {
    outstanding_ += count;
    for (issue_cursor_ += count; issue_cursor_ >= window_;) issue_cursor_ -= window_;
  }

  // These three take every block of the cipher, in the order of issue.
  void hash_key_ready(const BlockTimes& h);
  /// J0 leads its message, and the AAD is hashed while it is being encrypted.
  void begin_message(const BlockTimes& j0);
  /// A decryption has its ciphertext from the start.
  void data_blocks(const BlockTimes* blocks, std::size_t count);

  /// Hashes the lengths, and returns when the tag is complete.
  Cycles end_message();
  /// Hashes an IV that is not 96 bits long, and returns when J0 is known.
  Cycles hash_iv(Cycles from);

  [[nodiscard]] std::vector<StageUse> use() const;
  /// The time that the steps so far would take if nothing else held them up.
  [[nodiscard]] double demand() const;
  /// The multipliers as a bottleneck, in words.
  [[nodiscard]] std::string describe_limit() const;

 private:
  struct Multiplier {
    /// Returns when it starts on the step.
    Cycles take(Cycles ready, const GhashSpec& spec);

    Cycles free;
    Cycles product_ready;
    std::uint64_t steps = 0;
    Cycles stalled;  ///< Free and with a block, but without the product that the step needs.
  };

  [[nodiscard]] std::size_t wrapped(std::size_t cursor) const {
    return cursor < window_ ? cursor : cursor - window_;
  }
  void step(Cycles ready);
  void steps_of_one_multiplier(const BlockTimes* blocks, std::size_t count, Cycles* taken);
  void pass_block();
  /// Adds up the lanes' products, which starts a new chain.
  Cycles collect();

  GhashSpec spec_;
  bool decrypting_;
  std::uint64_t aad_steps_;
  std::uint64_t iv_steps_;
  std::vector<Multiplier> multipliers_;
  std::size_t turn_ = 0;
  Cycles last_start_{0};
  Cycles message_done_{0};

  std::size_t window_;
  std::vector<Cycles> taken_;  ///< A ring: when each of the latest blocks left the queue.
  std::size_t issue_cursor_ = 0;
  std::size_t hash_cursor_ = 0;
  std::size_t outstanding_ = 0;
};

}  // namespace aessim
