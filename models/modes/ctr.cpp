#include "models/cipher/counter.h"
#include "models/modes/counter_blocks.h"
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
    counter_.write_next(group.blocks.data(), group.count);
  }

  void store(BlockGroup& group) override {
    unmask(group);
    write(group.blocks.data(), group.data_bytes);
  }

  CounterBlocks<128> counter_;
};

}  // namespace

std::unique_ptr<ModeStream> open_ctr(MessageContext&& context) {
  return std::make_unique<CounterStream>(std::move(context));
}

}  // namespace aessim
