#include "sim/capture/capture.h"

#include <gtest/gtest.h>

#include "models/design/error.h"
#include "models/traffic/sources.h"

namespace aessim {
namespace {

ByteString from_words(const std::vector<std::uint32_t>& words, bool big_endian) {
  ByteString bytes;
  for (const std::uint32_t word : words) {
    for (int i = 0; i < 4; ++i)
      bytes.push_back(static_cast<std::uint8_t>(word >> (8 * (big_endian ? 3 - i : i))));
  }
  return bytes;
}

std::vector<std::uint64_t> lengths_in(ByteString bytes) {
  Capture capture(stored_message(std::move(bytes)).data, "test");
  std::vector<std::uint64_t> lengths;
  while (const auto length = capture.next_length()) lengths.push_back(length->count());
  return lengths;
}

/// Two packets, each captured in part.
const std::vector<std::uint32_t> kPcap{0xa1b23c4d, 0x40002, 0, 0, 4, 1, 0,    0,
                                       4,          60,      7, 0, 0, 4, 1514, 7};

/// A section, an interface, an enhanced packet, a statistics block and a simple packet.
const std::vector<std::uint32_t> kPcapng{0x0a0d0d0a, 28, 0x1a2b3c4d, 1, 0,  0, 28, 1,    20, 1,  4,
                                         20,         6,  36,         0, 0,  0, 4,  60,   7,  36, 5,
                                         24,         0,  0,          0, 24, 3, 20, 1514, 7,  20};

TEST(Capture, GivesOriginalLengthsInEitherByteOrder) {
  for (const bool big_endian : {false, true}) {
    EXPECT_EQ(lengths_in(from_words(kPcap, big_endian)), (std::vector<std::uint64_t>{60, 1514}));
    EXPECT_EQ(lengths_in(from_words(kPcapng, big_endian)), (std::vector<std::uint64_t>{60, 1514}));
  }
}

TEST(Capture, EachSectionHasItsOwnByteOrder) {
  ByteString joined = from_words(kPcapng, true);
  for (const std::uint8_t byte : from_words(kPcapng, false)) joined.push_back(byte);
  EXPECT_EQ(lengths_in(joined).size(), 4U);
}

TEST(Capture, ACutInsideAnyRecordIsAnError) {
  const ByteString whole = from_words(kPcapng, false);
  for (std::ptrdiff_t size = 0; size < static_cast<std::ptrdiff_t>(whole.size()); ++size) {
    if (size == 28 || size == 48 || size == 84 || size == 108) continue;
    EXPECT_THROW(lengths_in({whole.begin(), whole.begin() + size}), InputError) << size;
  }
}

TEST(Capture, DamagedLengthsAreErrors) {
  for (const auto& [index, value] :
       {std::pair{13U, 0U}, {13U, 37U}, {20U, 40U}, {18U, 0xffffffffU}}) {
    std::vector<std::uint32_t> words = kPcapng;
    words[index] = value;
    EXPECT_THROW(lengths_in(from_words(words, false)), InputError) << index;
  }
}

}  // namespace
}  // namespace aessim
