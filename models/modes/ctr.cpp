#include <boost/endian/conversion.hpp>

#include "models/cipher/counter.h"
#include "models/modes/message_stream.h"

namespace aessim {
namespace {

/// The counter is all 128 bits, and runs on from one message to the next.
class CounterStream final : public MessageStream {
 public:
  explicit CounterStream(MessageContext&& context)
      : MessageStream(std::move(context)),
        counter_(plus_big_endian(first_iv(), context_.blocks_before)) {}

 private:
  void load(BlockGroup& group) override {
    read(group.masks.data(), group.data_bytes);
    std::uint64_t high = boost::endian::load_big_u64(counter_.data());
    std::uint64_t low = boost::endian::load_big_u64(counter_.data() + 8);
    for (Block *block = group.blocks.data(), *end = block + group.count; block != end; ++block) {
      boost::endian::store_big_u64(block->data(), high);
      boost::endian::store_big_u64(block->data() + 8, low);
      if (++low == 0) ++high;
    }
    counter_ = plus_big_endian(counter_, group.count);
  }

  void store(BlockGroup& group) override {
    unmask(group);
    write(group.blocks.data(), group.data_bytes);
  }

  Block counter_;
};

}  // namespace

std::unique_ptr<ModeStream> open_ctr(MessageContext&& context) {
  return std::make_unique<CounterStream>(std::move(context));
}

}  // namespace aessim
