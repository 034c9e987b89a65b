#pragma once

#include <random>
#include <string>
#include <vector>

#include "models/design/design.h"

namespace aessim::test {

/// For a failure's message.
std::string describe(const Design& design);

class RandomDesigns {
 public:
  explicit RandomDesigns(std::uint64_t seed) : random_(seed) {}

  /// From `least` to `most`.
  int number(int least, int most);
  Cycles cycles(int least, int most) {
    return Cycles{static_cast<std::uint64_t>(number(least, most))};
  }
  ByteString bytes(int count);

  /// Any structure with one lane, one block in a loop and a key that never delays it, for ECB
  /// encryption.
  Design plain(Topology topology);
  /// Anything at all: lanes, interleaving, key timing, mode, direction and traffic.
  Design wild();

 private:
  std::vector<RoundStageSpec> round();
  void choose_cipher(CipherSpec& cipher);

  std::mt19937_64 random_;
};

void set_blocks(Design& design, std::uint64_t blocks);

}  // namespace aessim::test
