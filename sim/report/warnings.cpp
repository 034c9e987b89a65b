#include <fmt/format.h>

#include "models/traffic/statistics.h"
#include "sim/config/config.h"
#include "sim/report/report.h"
#include "sim/report/wording.h"

namespace aessim {

std::optional<std::string> padding_warning(const Result& result) {
  if (result.run.zero_padding == Bytes{0}) return std::nullopt;
  return fmt::format("ragged last blocks were filled with {} of zero padding. {}",
                     counted(result.run.zero_padding.count(), "byte"),
                     result.config.design.cipher.direction == Direction::encrypt
                         ? "For what openssl enc does, set cipher.padding to pkcs7."
                         : "Real ciphertext is whole blocks: is it cut short?");
}

}  // namespace aessim
