#include "models/modes/session.h"

#include <fmt/format.h>

#include "models/design/error.h"
#include "models/modes/message_stream.h"

namespace aessim {
namespace {

/// A row for each Mode, in its order.
constexpr std::array kStreams{open_ecb_or_cbc, open_ecb_or_cbc, open_cfb_or_ofb,
                              open_cfb_or_ofb, open_ctr,        open_xts,
                              open_gcm,        open_ccm,        open_cmac};
static_assert(kStreams.size() == kModes.size());

Bytes output_size(const CipherSpec& cipher, Bytes input) {
  return cipher.traits().padded ? Bytes{cipher.data_blocks(input) * kBlockBytes} : input;
}

}  // namespace

Session::Session(const CipherSpec& cipher, const Datapath* datapath, ByteSink* output,
                 RunStatistics& totals)
    : cipher_(cipher),
      datapath_(datapath),
      output_(output),
      totals_(totals),
      longest_(cipher.longest_message()) {}

bool Session::skip_if_empty(const Message& message) {
  if (cipher_.traits().authenticated || message.data->available(1) != 0) return false;
  if (cipher_.pkcs7(cipher_.direction)) return false;
  ++messages_before_;
  ++totals_.messages;
  return true;
}

std::unique_ptr<ModeStream> Session::open(Message&& message, std::shared_ptr<KeyMaterial> keys,
                                          bool new_key) {
  const Bytes size = message.size.value_or(Bytes{0});
  if (size > longest_) {
    throw InputError(fmt::format("message {} has {} bytes, but {}", messages_before_, size.count(),
                                 cipher_.too_long_words()));
  }
  std::unique_ptr<ModeStream> stream = kStreams[static_cast<std::size_t>(cipher_.mode)](
      {cipher_, std::move(message.data), message.size, output_, output_before_, std::move(keys),
       new_key, datapath_, totals_, messages_before_++, blocks_before_});
  blocks_before_ += blocks_in(size.count());
  output_before_ += output_size(cipher_, size);
  return stream;
}

}  // namespace aessim
