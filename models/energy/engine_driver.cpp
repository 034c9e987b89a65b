#include <algorithm>

#include "models/circuits/core.h"
#include "models/energy/driver.h"
#include "models/timing/engine/key_loader.h"

namespace aessim::energy {
namespace {

class EngineDriver final : public Driver {
 public:
  EngineDriver(const Design& design, Ports& ports)
      : Driver(ports),
        mode_(design.cipher.traits()),
        aad_(design.cipher.aad.size()),
        slots_(design.key_schedule.slots) {
    for (const char* name : {"m_axis_tready", "tag_ready", "check_valid"}) set(ports.port(name), 1);
    set(ports.port("key_size"), circuits::key_size_code(design.cipher.key_bits));
    set(ports.port("desc_decrypt"), design.cipher.direction == Direction::decrypt ? 1 : 0);
    set(ports.port("desc_aad_bytes"), aad_);
  }

 private:
  struct Command {
    Errand message;
    std::uint64_t slot = 0;
    int keys_left = 0;
    std::uint64_t iv_seed = 0;
  };

  [[nodiscard]] bool is_busy() const override { return awaited_ > 0; }

  void take_on(const Errand& message) {
    const KeyLoader::Choice key = slots_.slot_for(message.key_number);
    commands_.push_back({message, key.slot, key.loads ? mode_.keys() : 0, fresh_seed()});
    if (aad_ > 0) packets_.push_back(aad_);
    packets_.push_back(message.size.count());
    awaited_ += (mode_.gives_data ? 1 : 0) + (mode_.authenticated ? 1 : 0);
  }

  void offer_command() {
    const bool has_key = !commands_.empty() && commands_.front().keys_left > 0;
    set(key_valid_, has_key ? 1 : 0);
    set(desc_valid_, !commands_.empty() && !has_key ? 1 : 0);
    if (commands_.empty()) return;
    const Command& command = commands_.front();
    if (has_key) {
      fill(key_,
           seed_of_key(command.message.key_number, static_cast<std::uint64_t>(command.keys_left)));
      set(key_slot_, command.slot);
      set(key_tweak_, command.keys_left < mode_.keys() ? 1 : 0);
    } else {
      fill(desc_iv_, command.iv_seed);
      set(desc_slot_, command.slot);
      set(desc_bytes_, command.message.size.count());
    }
  }

  void offer_beat() {
    set(in_valid_, packets_.empty() ? 0 : 1);
    if (packets_.empty() || !std::exchange(needs_data_, false)) return;
    fill(in_data_, fresh_seed());
    for (int byte = 0; byte < in_keep_.bits; ++byte)
      set(in_keep_, static_cast<std::uint64_t>(byte) < packets_.front() ? 1 : 0, byte,
          in_keep_.bits);
    set(in_last_, packets_.front() <= beat_bytes() ? 1 : 0);
  }

  void work() override {
    for (; !waiting_.empty(); waiting_.pop_front()) take_on(waiting_.front());
    offer_command();
    offer_beat();

    if (!commands_.empty() && commands_.front().keys_left > 0) {
      if (ports_.is_high(key_ready_, 0)) --commands_.front().keys_left;
    } else if (!commands_.empty() && ports_.is_high(desc_ready_, 0)) {
      commands_.pop_front();
    }
    if (!packets_.empty() && ports_.is_high(in_ready_, 0)) {
      needs_data_ = true;
      packets_.front() > beat_bytes() ? void(packets_.front() -= beat_bytes())
                                      : packets_.pop_front();
    }
    if (awaited_ > 0 && mode_.gives_data && ports_.is_high(out_valid_, 0)) {
      ports_.take(out_data_, 0, out_data_.bits);
      if (ports_.is_high(out_last_, 0)) --awaited_;
    }
    if (awaited_ > 0 && mode_.authenticated && ports_.is_high(tag_valid_, 0)) {
      ports_.take(tag_, 0, tag_.bits);
      --awaited_;
    }
  }

  [[nodiscard]] std::uint64_t beat_bytes() const {
    return static_cast<std::uint64_t>(in_keep_.bits);
  }

  Port key_valid_ = ports_.port("key_valid");
  Port key_ready_ = ports_.port("key_ready");
  Port key_ = ports_.port("key");
  Port key_slot_ = ports_.port("key_slot");
  Port key_tweak_ = ports_.port("key_tweak");
  Port desc_valid_ = ports_.port("desc_valid");
  Port desc_ready_ = ports_.port("desc_ready");
  Port desc_slot_ = ports_.port("desc_slot");
  Port desc_iv_ = ports_.port("desc_iv");
  Port desc_bytes_ = ports_.port("desc_bytes");
  Port in_valid_ = ports_.port("s_axis_tvalid");
  Port in_ready_ = ports_.port("s_axis_tready");
  Port in_data_ = ports_.port("s_axis_tdata");
  Port in_keep_ = ports_.port("s_axis_tkeep");
  Port in_last_ = ports_.port("s_axis_tlast");
  Port out_valid_ = ports_.port("m_axis_tvalid");
  Port out_data_ = ports_.port("m_axis_tdata");
  Port out_last_ = ports_.port("m_axis_tlast");
  Port tag_valid_ = ports_.port("tag_valid");
  Port tag_ = ports_.port("tag");

  const ModeTraits& mode_;
  std::uint64_t aad_;
  KeyLoader slots_;
  std::deque<Command> commands_;
  /// The bytes that are left of each.
  std::deque<std::uint64_t> packets_;
  bool needs_data_ = true;
  /// Last beats and tags.
  int awaited_ = 0;
};

}  // namespace

std::unique_ptr<Driver> engine_driver(const Design& design, Ports& ports) {
  return std::make_unique<EngineDriver>(design, ports);
}

}  // namespace aessim::energy
