#include "sim/io/text_file.h"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <optional>

#include "models/design/error.h"
#include "sim/io/input_file.h"

namespace aessim {
namespace {

/// None if the bytes are not in that encoding.
std::optional<std::string> to_utf8(std::string& bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string text(3 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t from_left = bytes.size();
  std::size_t to_left = text.size();
  iconv(converter, &from, &from_left, &to, &to_left);
  iconv_close(converter);
  if (from_left != 0) return std::nullopt;
  text.resize(text.size() - to_left);
  return text;
}

/// UTF-16 shows by its byte-order mark, or by the zero half of a first ASCII character.
const char* likely_encoding(std::string_view bytes) {
  if (bytes.size() < 2) return "UTF-8";
  if (bytes.substr(0, 2) == "\xff\xfe" || (bytes[0] != 0 && bytes[1] == 0)) return "UTF-16LE";
  if (bytes.substr(0, 2) == "\xfe\xff" || (bytes[0] == 0 && bytes[1] != 0)) return "UTF-16BE";
  return "UTF-8";
}

void unify_line_ends(std::string& text) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
}

}  // namespace

std::string decode_text(std::string bytes, const std::string& path) {
  const bool ascii = std::all_of(bytes.begin(), bytes.end(), [](char c) {
    return c != 0 && static_cast<unsigned char>(c) < 0x80;
  });
  if (!ascii) {
    std::optional<std::string> text = to_utf8(bytes, likely_encoding(bytes));
    if (!text) text = to_utf8(bytes, "WINDOWS-1252");
    if (!text || text->find('\0') != std::string::npos) {
      throw InputError(fmt::format("{} is not a text file. Save it as UTF-8 text.", path));
    }
    bytes = std::move(*text);
    if (bytes.rfind("\xef\xbb\xbf", 0) == 0) bytes.erase(0, 3);
  }
  unify_line_ends(bytes);
  return bytes;
}

std::string read_text_file(const std::string& path, Bytes limit) {
  constexpr std::size_t kPieceBytes = 4096;
  InputFile file(path);
  std::string bytes;
  while (const std::size_t count = file.available(kPieceBytes)) {
    if (std::max(Bytes{bytes.size() + count}, file.size().value_or(Bytes{0})) > limit) {
      throw InputError(fmt::format("{} is larger than the limit of {} KiB for a file of its kind",
                                   path, limit.count() / 1024));
    }
    bytes.resize(bytes.size() + count);
    file.read(reinterpret_cast<std::uint8_t*>(&bytes[bytes.size() - count]), count);
  }
  return decode_text(std::move(bytes), path);
}

}  // namespace aessim
