#include "models/timing/engine/engine_control.h"

#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

namespace aessim {
namespace {

constexpr std::size_t kMostKnownBytes = 16U << 20;
/// About what the containers spend on a move, and on the state that it may lead to.
constexpr std::size_t kBytesForMove = 160;

/// All that decides an engine's control, and what is held on its ports.
auto identity_of(const Design& design, const CipherSpec& cipher) {
  return std::tuple(design.topology, design.hardware, design.key_schedule, design.cipher.mode,
                    cipher.direction, cipher.key_bits, cipher.aad.size());
}

std::uint64_t code_of(const EngineOffer& offer) {
  std::uint64_t code = offer.slot << 8 | offer.beat_bytes;
  for (const bool flag :
       {offer.key, offer.second_key, offer.descriptor, offer.beat, offer.last_beat})
    code = 2 * code + (flag ? 1 : 0);
  return code;
}

}  // namespace

struct EngineControl::Known {
  struct Move;
  using State = std::pair<const std::string, std::vector<Move>>;
  struct Move {
    std::uint64_t offer;
    EngineCycle cycle;
    State* next;
  };

  Known(const Design& design, const CipherSpec& cipher)
      : identity(identity_of(design, cipher)), pins(design, cipher), after_reset(pins.state()) {}

  State* state_named(std::string name) {
    const auto [state, is_new] = states.try_emplace(std::move(name));
    if (is_new) bytes += state->first.size();
    return &*state;
  }

  EngineCycle learn(const EngineOffer& offer) {
    if (now != in_pins) pins.restore(now->first);
    if ((bytes += kBytesForMove) > kMostKnownBytes) {
      states.clear();
      bytes = 0;
      now = state_named(pins.state());
    }
    const EngineCycle cycle = pins.clock(offer);
    in_pins = state_named(pins.state());
    std::exchange(now, in_pins)->second.push_back({code_of(offer), cycle, in_pins});
    return cycle;
  }

  decltype(identity_of(Design(), CipherSpec())) identity;
  EnginePins pins;
  std::string after_reset;
  std::unordered_map<std::string, std::vector<Move>> states;
  std::size_t bytes = 0;
  State* now = nullptr;
  State* in_pins = nullptr;
};

std::unique_ptr<EngineControl::Known>& EngineControl::last_known() {
  thread_local std::unique_ptr<Known> known;
  return known;
}

EngineControl::EngineControl(const Design& design, const CipherSpec& cipher)
    : known_(std::move(last_known())) {
  if (!known_ || !(known_->identity == identity_of(design, cipher)))
    known_ = std::make_unique<Known>(design, cipher);
  known_->now = known_->state_named(known_->after_reset);
}

EngineControl::~EngineControl() { last_known() = std::move(known_); }

EngineCycle EngineControl::clock(const EngineOffer& offer) {
  const std::uint64_t code = code_of(offer);
  for (const Known::Move& move : known_->now->second) {
    if (move.offer != code) continue;
    known_->now = move.next;
    return move.cycle;
  }
  return known_->learn(offer);
}

}  // namespace aessim
