#include "sim/verify/response_records.h"

#include <fmt/format.h>

#include <algorithm>

#include "models/design/error.h"
#include "sim/text/suggest.h"
#include "sim/text/words.h"

namespace aessim {
namespace {

const std::vector<std::string_view> kRecordNames{
    "COUNT", "KEY", "IV",   "PT", "CT",          "PLAINTEXT",        "CIPHERTEXT",
    "AAD",   "TAG", "FAIL", "I",  "DATAUNITLEN", "DATAUNITSEQNUMBER"};

ResponseRecord::Entry read_entry(std::string_view line, std::size_t number,
                                 const std::string& path) {
  const std::size_t equals = line.find('=');
  std::string name = upper_case(without_margins(line.substr(0, equals)));
  if (equals == std::string_view::npos && name != "FAIL") {
    throw InputError(
        fmt::format("{}:{}: expected NAME = VALUE, as in a NIST response file", path, number));
  }
  if (std::find(kRecordNames.begin(), kRecordNames.end(), name) == kRecordNames.end()) {
    throw InputError(fmt::format("{}:{}: '{:.40}' is not a field of an AES response file.{}", path,
                                 number, name, did_you_mean(name, kRecordNames)));
  }
  if (name == "PLAINTEXT") name = "PT";
  if (name == "CIPHERTEXT") name = "CT";
  return {name, equals == std::string_view::npos ? "" : without_margins(line.substr(equals + 1)),
          number};
}

}  // namespace

const ResponseRecord::Entry* ResponseRecord::find(std::string_view name) const {
  const auto found = std::find_if(entries.begin(), entries.end(),
                                  [&](const Entry& entry) { return entry.name == name; });
  return found != entries.end() ? &*found : nullptr;
}

void for_each_record(std::string_view text, const std::string& path,
                     const std::function<void(const ResponseRecord&)>& take) {
  constexpr std::size_t kLongestHeading = 4096;
  ResponseRecord record;
  bool in_heading = true;
  bool after_gap = false;
  const auto end_record = [&] {
    if (!record.entries.empty()) take(record);
    record.entries.clear();
  };
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::size_t length = std::min(text.find('\n'), text.size());
    const std::string line = without_margins(text.substr(0, length));
    text.remove_prefix(std::min(length + 1, text.size()));
    if (line.empty()) {
      after_gap = true;
    } else if (line.front() == '#') {
      if (in_heading && record.heading.size() < kLongestHeading)
        record.heading += upper_case(line) + ' ';
    } else if (line.front() == '[') {
      end_record();
      const std::string title = upper_case(line);
      if (title.find("ENCRYPT") != std::string::npos) record.section = Direction::encrypt;
      if (title.find("DECRYPT") != std::string::npos) record.section = Direction::decrypt;
    } else {
      ResponseRecord::Entry entry = read_entry(line, number, path);
      const bool repeated = record.find(entry.name) != nullptr;
      if (repeated && !after_gap && entry.name != "COUNT") {
        throw InputError(
            fmt::format("{}:{}: {} is given twice in one case", path, number, entry.name));
      }
      if (repeated || entry.name == "COUNT") end_record();
      record.entries.push_back(std::move(entry));
      in_heading = after_gap = false;
    }
  }
  end_record();
}

}  // namespace aessim
