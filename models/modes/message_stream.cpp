#include "models/modes/message_stream.h"

#include <algorithm>

namespace aessim {

void MessageStream::finish() {
  if (context_.datapath != nullptr) close();
  if (!unwritten_.empty()) deliver(unwritten_.data(), unwritten_.size());
  ++context_.totals.messages;
}

Block MessageStream::first_iv() const {
  Block iv{};
  std::memcpy(iv.data(), context_.cipher.iv.data(), std::min(context_.cipher.iv.size(), iv.size()));
  return iv;
}

MessageStream::GroupShape MessageStream::next_group(std::size_t most_data_blocks) {
  const std::size_t bytes = context_.input->available(most_data_blocks * kBlockBytes);
  return {0, blocks_in(bytes), bytes, 0, context_.cipher.chained()};
}

void MessageStream::prepare(BlockGroup& group, std::size_t most_data_blocks) {
  const GroupShape shape = next_group(most_data_blocks);
  group.count = shape.own_blocks + shape.data_blocks;
  group.overhead = shape.own_blocks;
  group.data_bytes = shape.data_bytes;
  group.step = shape.step;
  group.chained = shape.chained && group.count > 1;
  group.second_pass = shape.second_pass;
  context_.totals.bytes += Bytes{shape.data_bytes};
  context_.totals.blocks += shape.data_blocks;
  context_.totals.cipher_blocks += group.count;
  if (context_.datapath == nullptr) return context_.input->skip(shape.data_bytes);

  group.direction = context_.cipher.cipher_direction();
  group.keys = &context_.keys->data;
  if (group.blocks.size() <= group.count) {
    group.blocks.resize(group.count + 1);
    group.masks.resize(group.count + 1);
  }
  load(group);
}

void MessageStream::read(Block* blocks, std::size_t bytes) {
  if (bytes % kBlockBytes != 0) blocks[bytes / kBlockBytes] = Block{};
  context_.input->read(bytes_of(blocks), bytes);
}

void MessageStream::write(const Block* blocks, std::size_t bytes) {
  if (context_.output == nullptr || bytes == 0) return;
  // Chained messages may take turns a block at a time, which is too little to seek for.
  constexpr std::size_t kWorthWriting = 1024;
  if (unwritten_.empty() && bytes >= kWorthWriting) return deliver(bytes_of(blocks), bytes);
  unwritten_.insert(unwritten_.end(), bytes_of(blocks), bytes_of(blocks) + bytes);
  if (unwritten_.size() < kWorthWriting) return;
  deliver(unwritten_.data(), unwritten_.size());
  unwritten_.clear();
}

void MessageStream::deliver(const std::uint8_t* bytes, std::size_t count) {
  context_.output->write(context_.output_offset, bytes, count);
  context_.output_offset += Bytes{count};
}

void MessageStream::unmask(BlockGroup& group) {
  Block* blocks = group.blocks.data();
  const Block* masks = group.masks.data();
#pragma GCC unroll 4
  for (std::size_t i = group.overhead, count = group.count; i < count; ++i) {
    blocks[i] = blocks[i] ^ masks[i];
  }
}

void MessageStream::keep_first_bytes(Block& block, std::size_t count) {
  constexpr std::uint64_t kOnes = UINT64_MAX;
  static constexpr std::array<std::uint64_t, 4> kOnesThenZeros{kOnes, kOnes, 0, 0};
  Block mask;
  std::memcpy(&mask, reinterpret_cast<const char*>(&kOnesThenZeros) + kBlockBytes - count,
              sizeof mask);
  for (std::size_t i = 0; i < kBlockBytes; ++i) block[i] &= mask[i];
}

void MessageStream::give_tag(const Block& tag) {
  RunStatistics& totals = context_.totals;
  // Only a run of one message has a tag, and the first message need not be the first to end.
  totals.tag.reset();
  if (context_.messages_before != 0) return;
  ByteString cut(tag.begin(), tag.begin() + context_.cipher.tag_bits / 8);
  totals.tag_rejected = !encrypting() && context_.cipher.tag && context_.cipher.tag != cut;
  if (totals.messages == 0) totals.tag = std::move(cut);
}

}  // namespace aessim
