#include "sim/verify/response_file.h"

#include <fmt/format.h>

#include <charconv>

#include "models/cipher/counter.h"
#include "models/cipher/hex.h"
#include "models/design/error.h"
#include "sim/text/words.h"
#include "sim/verify/response_records.h"

namespace aessim {
namespace {

/// Gives one record its meaning.
class VectorReader {
 public:
  VectorReader(const ResponseRecord& record, const std::string& path)
      : record_(record), path_(path) {}

  [[nodiscard]] TestVector read(Mode fallback_mode) const {
    TestVector vector;
    vector.line = record_.entries.front().line;
    CipherSpec& cipher = vector.cipher;
    cipher.mode = mode(fallback_mode);
    vector.must_be_rejected = record_.find("FAIL") != nullptr;
    if (vector.must_be_rejected && !cipher.traits().authenticated)
      fail("FAIL", "belongs only in a GCM case");
    cipher.direction = direction(vector.must_be_rejected);
    cipher.padding = Padding::none;
    read_key(cipher);

    const bool encrypt = cipher.direction == Direction::encrypt;
    const std::string_view input = encrypt ? "PT" : "CT";
    vector.input = hex(input);
    if (!vector.must_be_rejected) vector.expected = hex(encrypt ? "CT" : "PT");
    if (cipher.traits().padded && vector.input.size() % kBlockBytes != 0) {
      fail(input, "must be a whole number of 16-byte blocks");
    }
    if (cipher.traits().tweaked) {
      if (vector.input.size() < kBlockBytes) fail(input, "must be at least 16 bytes");
      vector.bit_length = record_.find("DATAUNITLEN") != nullptr && decimal("DATAUNITLEN") % 8 != 0;
      cipher.iv = record_.find("DATAUNITSEQNUMBER") != nullptr
                      ? plus_little_endian(ByteString(kBlockBytes), decimal("DATAUNITSEQNUMBER"))
                      : block("I");
    } else if (cipher.traits().authenticated) {
      read_authentication(vector);
    } else if (cipher.traits().iv_bytes != 0) {
      cipher.iv = block("IV");
    }
    return vector;
  }

 private:
  [[nodiscard]] Mode mode(Mode fallback) const {
    if (record_.find("TAG") != nullptr) return Mode::gcm;
    if (record_.find("I") != nullptr || record_.find("DATAUNITSEQNUMBER") != nullptr)
      return Mode::xts;
    const std::string file_name = upper_case(path_.substr(path_.rfind('/') + 1));
    for (const std::string* clue : {&record_.heading, &file_name}) {
      const auto says = [&](const char* word) { return clue->find(word) != std::string::npos; };
      if (says("MCT")) refuse("holds Monte Carlo tests. Give the known-answer and MMT files.");
      if (says("CFB8") || (says("CFB1") && !says("CFB128")))
        refuse("is for CFB1 or CFB8, and only CFB128 is simulated.");
      for (std::size_t i = 0; i < kModes.size(); ++i) {
        if (says(upper_case(std::string(kModes[i].name)).c_str())) return static_cast<Mode>(i);
      }
      if (says("COUNTER")) return Mode::ctr;
    }
    if (record_.find("IV") == nullptr) return Mode::ecb;
    if (traits_of(fallback).iv_bytes == 0)
      refuse("has an IV, but does not say for which mode. Add --set cipher.mode=MODE.");
    return fallback;
  }

  /// Without a section, the input is whichever text comes first.
  [[nodiscard]] Direction direction(bool must_be_rejected) const {
    if (must_be_rejected) return Direction::decrypt;
    if (record_.section) return *record_.section;
    return entry("CT").line < entry("PT").line ? Direction::decrypt : Direction::encrypt;
  }

  void read_key(CipherSpec& cipher) const {
    cipher.key = hex("KEY");
    const auto parts = static_cast<std::size_t>(cipher.traits().keys());
    const std::size_t size = cipher.key.size();
    if (size != 16 * parts && size != 24 * parts && size != 32 * parts) {
      fail("KEY", fmt::format("must be {}, {} or {} bytes", 16 * parts, 24 * parts, 32 * parts));
    }
    cipher.key_bits = static_cast<int>(8 * size / parts);
  }

  void read_authentication(TestVector& vector) const {
    CipherSpec& cipher = vector.cipher;
    cipher.iv = hex("IV");
    if (cipher.iv.empty()) fail("IV", "must be at least 1 byte");
    if (record_.find("AAD") != nullptr) cipher.aad = hex("AAD");
    vector.expected_tag = hex("TAG");
    if (vector.expected_tag.empty() || vector.expected_tag.size() > kBlockBytes)
      fail("TAG", "must be 1 to 16 bytes");
    cipher.tag_bits = static_cast<int>(8 * vector.expected_tag.size());
    if (cipher.direction == Direction::decrypt) cipher.tag = vector.expected_tag;
  }

  [[nodiscard]] const ResponseRecord::Entry& entry(std::string_view name) const {
    if (const ResponseRecord::Entry* found = record_.find(name)) return *found;
    throw InputError(fmt::format("{}:{}: this case has no {}", path_, record_.entries.front().line,
                                 name == "PT"   ? "plaintext"
                                 : name == "CT" ? "ciphertext"
                                                : name));
  }

  [[nodiscard]] ByteString hex(std::string_view name) const {
    std::optional<ByteString> bytes = from_hex(entry(name).value);
    if (!bytes) fail(name, "must be an even number of hex digits");
    return std::move(*bytes);
  }

  [[nodiscard]] ByteString block(std::string_view name) const {
    ByteString bytes = hex(name);
    if (bytes.size() != kBlockBytes) fail(name, "must be 16 bytes");
    return bytes;
  }

  [[nodiscard]] std::uint64_t decimal(std::string_view name) const {
    const std::string_view text = entry(name).value;
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size())
      fail(name, "must be a whole number");
    return number;
  }

  [[noreturn]] void fail(std::string_view name, std::string_view fault) const {
    throw InputError(fmt::format("{}:{}: {} {}", path_, entry(name).line, name, fault));
  }

  [[noreturn]] void refuse(std::string_view fault) const {
    throw InputError(fmt::format("{} {}", path_, fault));
  }

  const ResponseRecord& record_;
  const std::string& path_;
};

}  // namespace

std::vector<TestVector> parse_response_file(std::string_view text, const std::string& path,
                                            Mode fallback_mode) {
  std::vector<TestVector> vectors;
  for_each_record(text, path, [&](const ResponseRecord& record) {
    vectors.push_back(VectorReader(record, path).read(fallback_mode));
  });
  if (vectors.empty()) throw InputError(fmt::format("{} holds no test cases", path));
  return vectors;
}

}  // namespace aessim
