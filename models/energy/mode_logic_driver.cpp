#include "models/energy/driver.h"
#include "models/netlist/module.h"
#include "models/timing/engine/key_loader.h"

namespace aessim::energy {
namespace {

/// Each multiplier takes a block, and all wait for the products.
class GhashDriver final : public Driver {
 public:
  GhashDriver(const Design& design, Ports& ports)
      : Driver(ports), spec_(design.hardware.ghash), slots_(design.key_schedule.slots) {}

 private:
  [[nodiscard]] bool is_busy() const override { return left_ > Cycles{0}; }

  void work() override {
    int started = 0;
    bool loads = false;
    if (left_ == Cycles{0} && !waiting_.empty()) {
      const std::uint64_t key_number = waiting_.front().key_number;
      const KeyLoader::Choice key = slots_.slot_for(key_number);
      set(slot_, key.slot);
      loads = key.loads;
      if (loads) fill(data_, fresh_seed());
      for (; !loads && started < spec_.lanes && !waiting_.empty() &&
             waiting_.front().key_number == key_number;
           waiting_.pop_front()) {
        fill(data_, fresh_seed(), started++, spec_.lanes);
        left_ = spec_.interval + spec_.extra_latency;
      }
    }
    set(load_h_, loads ? ~std::uint64_t{0} : 0);
    set(valid_, netlist::low_mask(started));
    if (left_ > Cycles{0}) left_ -= Cycles{1};
  }

  Port slot_ = ports_.port("slot");
  Port load_h_ = ports_.port("load_h");
  Port valid_ = ports_.port("in_valid");
  Port data_ = ports_.port("in_data");
  GhashSpec spec_;
  KeyLoader slots_;
  Cycles left_;
};

/// The lanes take turns. Each block steps the masks on both sides, or under a new key loads them.
class XtsDriver final : public Driver {
 public:
  XtsDriver(const Design& design, Ports& ports)
      : Driver(ports), key_numbers_(static_cast<std::size_t>(design.hardware.lanes)) {}

 private:
  [[nodiscard]] bool is_busy() const override { return false; }

  void work() override {
    const int lanes = static_cast<int>(key_numbers_.size());
    for (int lane = 0; lane < lanes; ++lane) {
      const bool steps = !waiting_.empty();
      bool loads = false;
      if (steps) {
        const std::uint64_t key_number = waiting_.front().key_number;
        waiting_.pop_front();
        loads =
            std::exchange(key_numbers_[static_cast<std::size_t>(lane)], key_number) != key_number;
        for (const Port data : data_) fill(data, fresh_seed(), lane, lanes);
      }
      if (loads) fill(tweak_, fresh_seed(), lane, lanes);
      for (const Port load : loads_) set(load, loads ? 1 : 0, lane, lanes);
      for (const Port step : steps_) set(step, steps ? 1 : 0, lane, lanes);
    }
  }

  Port tweak_ = ports_.port("tweak");
  std::array<Port, 2> loads_{ports_.port("in_load"), ports_.port("out_load")};
  std::array<Port, 2> steps_{ports_.port("in_step"), ports_.port("out_step")};
  std::array<Port, 2> data_{ports_.port("in_data"), ports_.port("out_data")};
  std::vector<std::optional<std::uint64_t>> key_numbers_;
};

}  // namespace

std::unique_ptr<Driver> mode_logic_driver(const Design& design, Ports& ports) {
  if (design.cipher.traits().ghash) return std::make_unique<GhashDriver>(design, ports);
  return std::make_unique<XtsDriver>(design, ports);
}

std::uint64_t mode_logic_blocks(const CipherSpec& cipher, std::uint64_t blocks,
                                std::uint64_t messages) {
  if (!cipher.traits().ghash) return blocks;
  return blocks + messages * (blocks_in(cipher.aad.size()) + cipher.iv_hash_steps() + 1);
}

}  // namespace aessim::energy
