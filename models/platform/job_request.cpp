#include "models/platform/job_request.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "models/platform/job_failure.h"

namespace aessim {
namespace {

// MODE and DIRECTION hold the values of these enums, and the register map must not move with them.
static_assert(static_cast<Mode>(reg::mode::kEcb) == Mode::ecb &&
              static_cast<Mode>(reg::mode::kCbc) == Mode::cbc &&
              static_cast<Mode>(reg::mode::kCfb) == Mode::cfb &&
              static_cast<Mode>(reg::mode::kOfb) == Mode::ofb &&
              static_cast<Mode>(reg::mode::kCtr) == Mode::ctr &&
              static_cast<Mode>(reg::mode::kXts) == Mode::xts &&
              static_cast<Mode>(reg::mode::kGcm) == Mode::gcm &&
              static_cast<Mode>(reg::mode::kCcm) == Mode::ccm &&
              static_cast<Mode>(reg::mode::kCmac) == Mode::cmac &&
              static_cast<Direction>(reg::direction::kDecrypt) == Direction::decrypt);

constexpr std::uint32_t kIvBytesAtReset = 12;
constexpr std::uint32_t kShortestTagBytes = 4;

std::uint32_t feature_of(Direction direction) {
  return direction == Direction::encrypt ? reg::feature::kForwardCipher
                                         : reg::feature::kInverseCipher;
}

std::uint32_t feature_of(int key_bits) { return reg::feature::kKey128 << (key_bits - 128) / 64; }

std::uint32_t within(std::uint32_t value, std::size_t least, std::size_t most,
                     reg::error::Value error, std::string_view name) {
  if (value >= least && value <= most) return value;
  throw JobFailure(error, fmt::format("{} is {}. Expected {} to {}", name, value, least, most));
}

void read_authentication(const RegisterFile& file, CipherSpec& cipher) {
  const auto length = [&](std::uint32_t address, std::size_t least, std::size_t most,
                          std::string_view name) {
    return within(file.word(address), least, most, reg::error::kBadLength, name);
  };
  const ModeTraits& mode = cipher.traits();
  if (mode.iv_bytes != 0) {
    const std::size_t longest = std::min<std::size_t>(mode.longest_iv, reg::kIvBytes);
    cipher.iv =
        file.bytes(reg::kIv, length(reg::kIvLength, mode.shortest_iv, longest, "IV_LENGTH"));
  }
  if (mode.takes_aad) {
    cipher.aad = file.bytes(reg::kAad, length(reg::kAadLength, 0, reg::kAadBytes, "AAD_LENGTH"));
  }
  const std::uint32_t tag =
      length(reg::kTagLength, kShortestTagBytes, reg::kTagBytes, "TAG_LENGTH");
  if (!mode.tags.has(tag)) {
    throw JobFailure(
        reg::error::kBadLength,
        fmt::format("TAG_LENGTH is {}, but {} has no tag of that length", tag, mode.name));
  }
  cipher.tag_bits = static_cast<int>(8 * tag);
  if (cipher.direction == Direction::decrypt) cipher.tag = file.bytes(reg::kTagIn, tag);
}

CipherSpec read_cipher_settings(const RegisterFile& file) {
  using reg::error::kBadSetting;
  CipherSpec cipher;
  cipher.mode =
      static_cast<Mode>(within(file.word(reg::kMode), 0, kModes.size() - 1, kBadSetting, "MODE"));
  cipher.direction = static_cast<Direction>(
      within(file.word(reg::kDirection), 0, reg::direction::kDecrypt, kBadSetting, "DIRECTION"));
  const std::uint32_t bits = file.word(reg::kKeyBits);
  if (bits != 128 && bits != 192 && bits != 256) {
    throw JobFailure(kBadSetting, fmt::format("KEY_BITS is {}. Expected 128, 192 or 256", bits));
  }
  cipher.key_bits = static_cast<int>(bits);
  cipher.key = file.bytes(reg::kKey, bits / 8 * static_cast<std::uint32_t>(cipher.traits().keys()));
  cipher.iv = file.bytes(reg::kIv, kBlockBytes);
  if (cipher.traits().authenticated) read_authentication(file, cipher);
  return cipher;
}

void check_features(const JobRequest& job, std::uint32_t features) {
  const auto need = [&](std::uint32_t feature, const std::string& lack) {
    if ((features & feature) == 0) throw JobFailure(reg::error::kUnsupported, lack);
  };
  const auto need_cipher = [&](Direction direction) {
    need(feature_of(direction), fmt::format("the block cipher is not built to {0}. Add {0} to "
                                            "architecture.supports.directions",
                                            name_of(direction)));
  };
  need_cipher(job.cipher.cipher_direction());
  if (job.cipher.traits().tweaked) need_cipher(Direction::encrypt);
  need(feature_of(job.cipher.key_bits),
       fmt::format("the design is not built for {0}-bit keys. Add {0} to "
                   "architecture.supports.key_bits",
                   job.cipher.key_bits));
  if (job.dma) need(reg::feature::kDma, "the job asks for DMA, but the dma socket is not bound");
}

void check_length(const JobRequest& job, std::uint32_t most) {
  const ModeTraits& mode = job.cipher.traits();
  within(job.length, mode.shortest_message.count(), most, reg::error::kBadLength, "LENGTH");
  if (Bytes{job.length} > job.cipher.longest_message()) {
    throw JobFailure(
        reg::error::kBadLength,
        fmt::format("LENGTH is {}, but with an IV_LENGTH of {} it can be at most {}", job.length,
                    job.cipher.iv.size(), job.cipher.longest_message().count()));
  }
  if (mode.padded && job.length % kBlockBytes != 0) {
    throw JobFailure(
        reg::error::kBadLength,
        fmt::format("LENGTH is {}, but {} needs whole blocks of 16 bytes", job.length, mode.name));
  }
  if (!job.dma || job.length == 0) return;
  const std::uint64_t highest = std::numeric_limits<std::uint64_t>::max() - (job.length - 1);
  if (job.source > highest || (mode.gives_data && job.destination > highest)) {
    throw JobFailure(reg::error::kBadLength, "the DMA transfer runs past the last 64-bit address");
  }
}

}  // namespace

SupportSpec supported_by(const Design& design) {
  if (design.topology != Topology::multicore) return design.hardware.supports;
  return {{Direction::encrypt, Direction::decrypt}, {128, 192, 256}};
}

void reset_registers(RegisterFile& file, const Design& design, bool has_dma,
                     std::uint32_t dma_limit) {
  std::uint32_t features = has_dma ? reg::feature::kDma : 0;
  if (design.key_schedule.standard_aes()) features |= reg::feature::kStandardAes;
  const SupportSpec supports = supported_by(design);
  for (const Direction direction : supports.directions) features |= feature_of(direction);
  for (const int bits : supports.key_bits) features |= feature_of(bits);

  file.clear();
  file.set_word(reg::kId, reg::kIdValue);
  file.set_word(reg::kVersion, reg::kVersionValue);
  file.set_word(reg::kFeatures, features);
  file.set_word(reg::kKeySlots, static_cast<std::uint32_t>(design.key_schedule.slots));
  file.set_word(reg::kMode, static_cast<std::uint32_t>(design.cipher.mode));
  file.set_word(reg::kDirection, static_cast<std::uint32_t>(design.cipher.direction));
  file.set_word(reg::kKeyBits, static_cast<std::uint32_t>(design.cipher.key_bits));
  file.set_word(reg::kIvLength, kIvBytesAtReset);
  file.set_word(reg::kTagLength, reg::kTagBytes);
  file.set_word(reg::kDmaLimit, dma_limit);
}

JobRequest read_request(const RegisterFile& file, bool dma) {
  JobRequest job{read_cipher_settings(file), file.word(reg::kLength),         dma,
                 file.wide(reg::kDmaSource), file.wide(reg::kDmaDestination), {}};
  check_features(job, file.word(reg::kFeatures));
  check_length(job, dma ? file.word(reg::kDmaLimit) : reg::kDataBytes);
  if (!dma) job.input = file.bytes(reg::kDataIn, job.length);
  return job;
}

}  // namespace aessim
