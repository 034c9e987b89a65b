#include "models/traffic/sources.h"

#include <algorithm>
#include <utility>

#include "models/traffic/random_words.h"

namespace aessim {
namespace {

class SeededBytes final : public ByteSource {
 public:
  SeededBytes(std::uint64_t origin, Bytes size) : origin_(origin), size_(size.count()) {}

  std::size_t available(std::size_t limit) override {
    return std::min<std::uint64_t>(limit, size_ - position_);
  }

  void read(std::uint8_t* bytes, std::size_t count) override {
    std::uint8_t* const end = bytes + count;
    while (bytes != end && position_ % 8 != 0) *bytes++ = next_byte();
    const auto words = static_cast<std::size_t>(end - bytes) / 8;
    write_random_words(state_at(position_), bytes, words);
    bytes += 8 * words;
    position_ += 8 * words;
    while (bytes != end) *bytes++ = next_byte();
  }

  void skip(std::size_t count) override { position_ += count; }

 private:
  [[nodiscard]] std::uint64_t state_at(std::uint64_t position) const {
    return origin_ + position / 8 * kGoldenStep;
  }

  std::uint8_t next_byte() {
    const std::uint64_t position = position_++;
    return static_cast<std::uint8_t>(random_word(state_at(position)) >> (8 * (position % 8)));
  }

  std::uint64_t origin_;
  std::uint64_t size_;
  std::uint64_t position_ = 0;
};

class StoredBytes final : public ByteSource {
 public:
  explicit StoredBytes(ByteString bytes) : bytes_(std::move(bytes)) {}

  std::size_t available(std::size_t limit) override {
    return std::min(limit, bytes_.size() - position_);
  }

  void read(std::uint8_t* bytes, std::size_t count) override {
    std::copy_n(bytes_.data() + position_, count, bytes);
    position_ += count;
  }

 private:
  ByteString bytes_;
  std::size_t position_ = 0;
};

}  // namespace

void ByteSource::skip(std::size_t count) {
  std::array<std::uint8_t, 4096> unwanted;
  for (std::size_t part = 0; count != 0; count -= part) {
    read(unwanted.data(), part = std::min(count, unwanted.size()));
  }
}

std::uint64_t seeded_word(std::uint64_t seed, std::uint64_t number) {
  return scramble(scramble(seed + kGoldenStep) + (number + 1) * kGoldenStep);
}

std::unique_ptr<ByteSource> seeded_bytes(std::uint64_t seed, std::uint64_t number, Bytes size) {
  return std::make_unique<SeededBytes>(seeded_word(seed, number), size);
}

Message seeded_message(std::uint64_t seed, std::uint64_t number, Bytes size) {
  return {seeded_bytes(seed, number, size), size};
}

Message stored_message(ByteString bytes) {
  const Bytes size{bytes.size()};
  return {std::make_unique<StoredBytes>(std::move(bytes)), size};
}

void MemorySink::write(Bytes offset, const std::uint8_t* bytes, std::size_t count) {
  contents.resize(std::max<std::size_t>(contents.size(), offset.count() + count));
  std::copy_n(bytes, count, contents.data() + offset.count());
}

std::optional<Message> SingleMessage::next() { return std::exchange(message_, std::nullopt); }

}  // namespace aessim
