#include "models/platform/job_timeline.h"

#include <fmt/format.h>

#include <algorithm>

namespace aessim {
namespace {

JobFailure bus_failure(const tlm::tlm_generic_payload& payload, std::uint64_t address) {
  JobFailure failure(payload.is_read() ? reg::error::kDmaRead : reg::error::kDmaWrite,
                     fmt::format("the DMA {} of {} bytes at {:#x} was answered with {}",
                                 payload.is_read() ? "read" : "write", payload.get_data_length(),
                                 address, payload.get_response_string()));
  failure.address = address;
  failure.response = payload.get_response_status();
  return failure;
}

}  // namespace

void JobTimeline::catch_up() { spend(clock_.cycles_in(sc_core::sc_time_stamp() - start_)); }

void JobTimeline::spend(Cycles cycles) {
  if (abandoned_) throw JobAbandoned{};
  const sc_core::sc_time end = clock_.after(start_, elapsed_ + cycles);
  elapsed_ += cycles;
  if (end > sc_core::sc_time_stamp()) sc_core::wait(end - sc_core::sc_time_stamp(), abandonment_);
  if (abandoned_) throw JobAbandoned{};
}

void JobTimeline::transfer(const BusPath& path, tlm::tlm_command command, std::uint64_t address,
                           ByteString& data) {
  for (std::size_t done = 0; done < data.size();) {
    const std::uint64_t from = address + done;
    const auto bytes = static_cast<unsigned>(
        std::min<std::uint64_t>(data.size() - done, path.burst_bytes - from % path.burst_bytes));
    tlm::tlm_generic_payload payload;
    payload.set_command(command);
    payload.set_address(from);
    payload.set_data_ptr(data.data() + done);
    payload.set_data_length(bytes);
    payload.set_streaming_width(bytes);

    const sc_core::sc_time issued = sc_core::sc_time_stamp();
    sc_core::sc_time delay;
    path.memory->b_transport(payload, delay);
    // A reset must not cut this wait short: the next burst would start before this one has ended.
    if (delay != sc_core::SC_ZERO_TIME) sc_core::wait(delay);
    const Cycles words{path.words_in(from, bytes)};
    spend(std::max(words, clock_.cycles_in(sc_core::sc_time_stamp() - issued)));
    if (!payload.is_response_ok()) throw bus_failure(payload, from);
    done += bytes;
  }
}

void JobTimeline::abandon() {
  abandoned_ = true;
  abandonment_.notify();
}

}  // namespace aessim
