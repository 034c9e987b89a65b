#include "models/timing/engine/engine_pins.h"

#include "models/circuits/engine/engine.h"
#include "models/circuits/hardware.h"
#include "models/netlist/evaluator.h"

namespace aessim {
namespace {

namespace probes = circuits::engine_probes;

/// Where its keys are kept changes no cycle. A design that makes no sense as hardware has the
/// cycles of the nearest that does.
netlist::ModulePtr engine_netlist(Design design) {
  design.key_schedule.storage = KeyStorage::registers;
  try {
    return circuits::build_hardware(design, {}).engine;
  } catch (const circuits::Obstacle&) {
    return circuits::build_hardware(circuits::nearest_buildable(design, {}), {}).engine;
  }
}

}  // namespace

struct EnginePins::Named {
  using Pin = netlist::Evaluator::Pin;

  explicit Named(const Design& design)
      : engine(engine_netlist(design), 1, netlist::Evaluator::Extent::what_is_pinned) {}

  netlist::Evaluator engine;
  Pin rst = engine.pin("rst");
  Pin key_valid = engine.pin("key_valid");
  Pin key_ready = engine.pin("key_ready");
  Pin key_slot = engine.pin("key_slot");
  Pin key_tweak = engine.pin("key_tweak");
  Pin desc_valid = engine.pin("desc_valid");
  Pin desc_ready = engine.pin("desc_ready");
  Pin desc_slot = engine.pin("desc_slot");
  Pin in_valid = engine.pin("s_axis_tvalid");
  Pin in_ready = engine.pin("s_axis_tready");
  Pin in_keep = engine.pin("s_axis_tkeep");
  Pin in_last = engine.pin("s_axis_tlast");
  Pin out_valid = engine.pin("m_axis_tvalid");
  Pin out_last = engine.pin("m_axis_tlast");
  Pin tag_valid = engine.pin("tag_valid");
  Pin active = engine.pin(probes::kActive);
  Pin for_key = engine.pin(probes::kForKey);
  Pin has_input = engine.pin(probes::kHasInput);
  Pin is_due = engine.pin(probes::kIsDue);
  Pin issues = engine.pin(probes::kIssues);
  Pin enciphers = engine.pin(probes::kEnciphers);
  Pin in_flight = engine.pin(probes::kInFlight);
  Pin mode_is_full = engine.pin(probes::kModeIsFull);
  Pin output_is_full = engine.pin(probes::kOutputIsFull);
  Pin hashing = engine.pin(probes::kHashing);
};

EnginePins::EnginePins(const Design& design, const CipherSpec& cipher)
    : pins_(std::make_unique<Named>(design)) {
  netlist::Evaluator& engine = pins_->engine;
  for (const char* port : {"m_axis_tready", "tag_ready", "check_valid"})
    engine.set(engine.pin(port), 1);
  engine.set(engine.pin("key_size"), circuits::key_size_code(cipher.key_bits));
  engine.set(engine.pin("desc_decrypt"), cipher.direction == Direction::decrypt ? 1 : 0);
  engine.set(engine.pin("desc_aad_bytes"), cipher.aad.size());
  engine.set(pins_->rst, 1);
  engine.tick();
  engine.set(pins_->rst, 0);
}

EnginePins::~EnginePins() = default;

std::string EnginePins::state() const { return pins_->engine.state(); }

void EnginePins::restore(const std::string& state) { pins_->engine.restore(state); }

EngineCycle EnginePins::clock(const EngineOffer& offer) {
  Named& pins = *pins_;
  netlist::Evaluator& engine = pins.engine;
  const auto set = [&](Named::Pin pin, bool high) { engine.set(pin, high ? 1 : 0); };
  set(pins.key_valid, offer.key);
  set(pins.key_tweak, offer.second_key);
  set(pins.desc_valid, offer.descriptor);
  engine.set(pins.key_slot, offer.slot);
  engine.set(pins.desc_slot, offer.slot);
  set(pins.in_valid, offer.beat);
  set(pins.in_last, offer.last_beat);
  for (int lowest = 0; lowest < pins.in_keep.bits; lowest += 64) {
    const int kept = std::max(static_cast<int>(offer.beat_bytes) - lowest, 0);
    engine.set(pins.in_keep, netlist::low_mask(kept), lowest);
  }

  const auto high = [&](Named::Pin pin) { return engine.get(pin) != 0; };
  EngineCycle cycle{offer.key && high(pins.key_ready),
                    offer.descriptor && high(pins.desc_ready),
                    offer.beat && high(pins.in_ready),
                    high(pins.out_valid),
                    high(pins.out_valid) && high(pins.out_last),
                    high(pins.tag_valid),
                    high(pins.active),
                    high(pins.active) && high(pins.for_key),
                    high(pins.has_input),
                    high(pins.is_due),
                    high(pins.issues),
                    high(pins.enciphers),
                    high(pins.in_flight),
                    high(pins.mode_is_full),
                    high(pins.output_is_full),
                    high(pins.hashing),
                    false};
  cycle.is_still = !engine.tick() && !cycle.takes_key && !cycle.takes_descriptor &&
                   !cycle.takes_beat && !cycle.gives_beat && !cycle.gives_tag && !cycle.issues;
  return cycle;
}

}  // namespace aessim
