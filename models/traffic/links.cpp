#include "models/traffic/links.h"

#include <fmt/format.h>

#include <algorithm>

#include "models/design/error.h"

namespace aessim {
namespace {

/// `key` is to blame if the time is too late to count.
Cycles first_cycle_from(long double time, std::string_view key) {
  // The margin keeps a whole number of cycles from being rounded up by a rate's last binary digit.
  const long double cycle = time * (1 - 1e-15L);
  if (cycle >= static_cast<long double>(kLongestRun.count())) {
    throw InputError(fmt::format("at this {} the run would last more than 2^62 cycles", key));
  }
  const auto whole = static_cast<std::uint64_t>(cycle);
  return Cycles{whole + (static_cast<long double>(whole) < cycle ? 1 : 0)};
}

}  // namespace

Cycles Line::arrival(Bytes size) {
  const long double time = 8 * carried_bytes_ * clock_.hertz() / bits_per_second_;
  carried_bytes_ += static_cast<long double>((size + overhead_).count());
  return first_cycle_from(time, "workload.rate");
}

HostLink::HostLink(const HostSpec& host, Frequency clock)
    : setup_cycles_(host.setup_cycles + host.setup_seconds * clock.hertz()),
      cycles_a_byte_(host.link_bits_per_second ? 8 * clock.hertz() / *host.link_bits_per_second
                                               : 0) {}

Cycles HostLink::hand_over(Cycles arrival, Bytes size) {
  free_at_ = std::max(free_at_, static_cast<long double>(arrival.count())) + setup_cycles_ +
             sending_cycles(size);
  return first_cycle_from(free_at_, "workload.host");
}

}  // namespace aessim
