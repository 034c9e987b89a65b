#include "sim/capture/capture.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/endian/conversion.hpp>

#include "models/design/error.h"
#include "sim/io/input_file.h"

namespace aessim {
namespace {

constexpr std::uint32_t kPcapMicroseconds = 0xa1b2c3d4;
constexpr std::uint32_t kPcapNanoseconds = 0xa1b23c4d;
constexpr std::uint32_t kPcapKuznetzov = 0xa1b2cd34;

constexpr std::uint32_t kSectionBlock = 0x0a0d0d0a;
constexpr std::uint32_t kObsoletePacketBlock = 2;
constexpr std::uint32_t kSimplePacketBlock = 3;
constexpr std::uint32_t kEnhancedPacketBlock = 6;
constexpr std::uint32_t kByteOrderMark = 0x1a2b3c4d;

/// Far above any jumbo or offloaded frame: a longer one is a damaged length.
constexpr std::uint32_t kLongestPacket = 16 << 20;

bool is_pcap(std::uint32_t magic) {
  return magic == kPcapMicroseconds || magic == kPcapNanoseconds || magic == kPcapKuznetzov;
}

}  // namespace

Capture::Capture(const std::string& path) : Capture(std::make_unique<InputFile>(path), path) {}

Capture::Capture(std::unique_ptr<ByteSource> bytes, std::string name)
    : bytes_(std::move(bytes)), name_(std::move(name)) {
  std::uint32_t magic = bytes_->available(4) == 4 ? word() : 0;
  pcapng_ = magic == kSectionBlock;
  if (pcapng_) {
    pcapng_block(magic);
    return;
  }
  big_endian_ = !is_pcap(magic);
  if (big_endian_) magic = boost::endian::endian_reverse(magic);
  if (!is_pcap(magic)) {
    throw InputError(fmt::format(
        "{} is not a pcap or pcapng capture. If it is compressed, unpack it first.", name_));
  }
  pcap_record_extra_ = magic == kPcapKuznetzov ? 8 : 0;
  skip(20);
}

std::optional<Bytes> Capture::next_length() {
  while (bytes_->available(1) != 0) {
    record_start_ = offset_;
    const std::optional<Bytes> length = pcapng_ ? pcapng_block(word()) : pcap_record();
    if (!length) continue;
    if (*length > Bytes{kLongestPacket})
      fail("is damaged: a packet claims to be longer than 16 MiB");
    ++packets_;
    return length;
  }
  return std::nullopt;
}

Bytes Capture::pcap_record() {
  skip(8);
  const std::uint32_t captured = word();
  const std::uint32_t original = word();
  skip(pcap_record_extra_ + captured);
  return Bytes{original};
}

std::optional<Bytes> Capture::pcapng_block(std::uint32_t type) {
  std::uint32_t length = word();
  if (type == kSectionBlock) {
    // Each section has its own byte order, which it gives only after its length.
    const std::uint32_t mark = word();
    if (mark != kByteOrderMark) {
      if (boost::endian::endian_reverse(mark) != kByteOrderMark)
        fail("is damaged: a section has no byte order");
      big_endian_ = !big_endian_;
      length = boost::endian::endian_reverse(length);
    }
  }
  std::optional<Bytes> packet;
  if (type == kEnhancedPacketBlock || type == kObsoletePacketBlock) skip(16);
  if (type == kEnhancedPacketBlock || type == kObsoletePacketBlock || type == kSimplePacketBlock) {
    packet = Bytes{word()};
  }
  const std::uint64_t used = offset_ - record_start_ + 4;
  if (length < used || length % 4 != 0) fail("is damaged: a block has an impossible length");
  skip(length - used);
  if (word() != length) fail("is damaged: a block's two lengths differ");
  return packet;
}

std::uint32_t Capture::word() {
  std::array<std::uint8_t, 4> bytes{};
  if (bytes_->available(bytes.size()) < bytes.size()) fail("is truncated: it ends inside a record");
  bytes_->read(bytes.data(), bytes.size());
  offset_ += bytes.size();
  return big_endian_ ? boost::endian::load_big_u32(bytes.data())
                     : boost::endian::load_little_u32(bytes.data());
}

void Capture::skip(std::uint64_t count) {
  std::array<std::uint8_t, 2048> unwanted;
  while (count > 0) {
    const std::size_t piece = bytes_->available(std::min<std::uint64_t>(count, unwanted.size()));
    if (piece == 0) fail("is truncated: it ends inside a record");
    bytes_->read(unwanted.data(), piece);
    offset_ += piece;
    count -= piece;
  }
}

void Capture::fail(std::string_view fault) const {
  throw InputError(fmt::format("the capture {} {} (at byte {}, after {} whole packets)", name_,
                               fault, record_start_, packets_));
}

}  // namespace aessim
