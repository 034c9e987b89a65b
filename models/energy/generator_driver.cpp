#include "models/energy/driver.h"

namespace aessim::energy {
namespace {

class GeneratorDriver final : public Driver {
 public:
  explicit GeneratorDriver(Ports& ports) : Driver(ports, true) {
    fill(ports.port("seed"), fresh_seed());
  }

 private:
  [[nodiscard]] bool is_busy() const override { return false; }

  void work() override {
    if (waiting_.empty() || !ports_.is_high(ready_, 0)) return;
    ports_.take(bits_, 0, bits_.bits);
    waiting_.clear();
  }

  Port ready_ = ports_.port("ready");
  Port bits_ = ports_.port("random");
};

}  // namespace

std::unique_ptr<Driver> generator_driver(const Design& /*design*/, Ports& ports) {
  return std::make_unique<GeneratorDriver>(ports);
}

}  // namespace aessim::energy
