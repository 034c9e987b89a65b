#pragma once

#include <map>
#include <tuple>

#include "models/keys/key_slots.h"
#include "models/topologies/machine.h"

namespace aessim {

struct CipherResult {
  /// Empty if the tag was rejected.
  ByteString output;
  /// Only an encryption gives its tag away.
  ByteString tag;
  bool tag_rejected = false;
  bool key_hit = false;
  Cycles cycles;
};

/// Runs a peripheral's messages on the design's machine, and keeps keys from one to the next.
class JobCipher {
 public:
  /// Call during elaboration.
  explicit JobCipher(const Design& design);

  /// Takes no simulated time: the caller waits out the cycles, and so can be reset meanwhile.
  CipherResult process(const CipherSpec& cipher, ByteString input);
  void forget_keys() { keys_.clear(); }

 private:
  /// All that a message's cycles depend on: mode, direction, key size, and the bytes of IV, AAD and
  /// data.
  using Shape = std::tuple<Mode, Direction, int, std::size_t, std::size_t, Bytes>;

  /// What a slot holds of a key so far.
  struct Derived {
    bool forward = false;
    bool inverse = false;
    bool own_blocks = false;  ///< The encrypted zero block: GCM's H, and CMAC's L.
  };

  enum class KeyReuse { nothing, round_keys, everything };

  /// Says what a job finds in the slots, and then holds what that job leaves.
  KeyReuse use_key(const CipherSpec& cipher);
  RunStatistics run(const CipherSpec& cipher, MessageSource& messages, ByteSink* output);
  Cycles cycles_with_key_held(const CipherSpec& cipher, Bytes size, Cycles with_new_key);

  /// A machine is wired for one key size.
  std::map<int, std::unique_ptr<Machine>> machines_;
  Cycles restart_;
  /// Hardware that stores every round key reads them in either order.
  bool keys_serve_both_directions_;
  /// By size and value: the size tells AES-256's key from a pair of 128 bits each.
  KeySlots<std::pair<int, ByteString>, Derived> keys_;
  std::map<Shape, Cycles> held_key_cycles_;
};

}  // namespace aessim
