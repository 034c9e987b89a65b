#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/traffic/message.h"

namespace aessim {

/// Reads the packets' lengths from a pcap or pcapng file, in either byte order and with any mix of
/// link types. libpcap refuses such a mix, which is why this is our own. A damaged or truncated
/// file throws InputError.
class Capture {
 public:
  explicit Capture(const std::string& path);
  /// `name` is what errors call it.
  Capture(std::unique_ptr<ByteSource> bytes, std::string name);

  /// The next packet's length on the wire, however much of it was captured. None at the end.
  std::optional<Bytes> next_length();

 private:
  Bytes pcap_record();
  /// None for a block that holds no packet.
  std::optional<Bytes> pcapng_block(std::uint32_t type);
  std::uint32_t word();
  void skip(std::uint64_t count);
  [[noreturn]] void fail(std::string_view fault) const;

  std::unique_ptr<ByteSource> bytes_;
  std::string name_;
  bool pcapng_ = false;
  bool big_endian_ = false;
  std::uint64_t pcap_record_extra_ = 0;
  std::uint64_t offset_ = 0;
  std::uint64_t record_start_ = 0;
  std::uint64_t packets_ = 0;
};

}  // namespace aessim
