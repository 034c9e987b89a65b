#include <boost/endian/conversion.hpp>

#include "models/cipher/field.h"
#include "models/cipher/kernels.h"

namespace aessim {
namespace portable {
namespace {

template <const field::ByteTable& Table>
void substitute(Block* blocks, std::size_t count) {
  std::uint8_t* bytes = bytes_of(blocks);
  for (std::size_t i = 0; i < count * kBlockBytes; ++i) bytes[i] = Table[bytes[i]];
}

/// Row r moves left by `Step` times r columns.
template <std::size_t Step>
void shift(Block* blocks, std::size_t count) {
  for (Block* block = blocks; block != blocks + count; ++block) {
    const Block before = *block;
    for (std::size_t i = 0; i < kBlockBytes; ++i) {
      (*block)[i] = before[(i + 4 * Step * (i % 4)) % kBlockBytes];
    }
  }
}

/// These work on a whole column, with row 0 in the lowest byte.
std::uint32_t each_times_x(std::uint32_t column) {
  return ((column & 0x7f7f7f7fU) << 1) ^ (((column >> 7) & 0x01010101U) * 0x1b);
}
std::uint32_t rows_up(std::uint32_t column, int rows) {
  return (column >> (8 * rows)) | (column << (32 - 8 * rows));
}

template <Direction Way>
void mix(Block* blocks, std::size_t count) {
  std::uint8_t* bytes = bytes_of(blocks);
  for (std::size_t i = 0; i < count * kBlockBytes; i += 4) {
    std::uint32_t column = boost::endian::load_little_u32(bytes + i);
    // The inverse polynomial is the forward one times 4x^2 + 5.
    if (Way == Direction::decrypt)
      column ^= each_times_x(each_times_x(column ^ rows_up(column, 2)));
    const std::uint32_t pairs = column ^ rows_up(column, 1);
    boost::endian::store_little_u32(bytes + i,
                                    each_times_x(pairs) ^ rows_up(column, 1) ^ rows_up(pairs, 2));
  }
}

void add_key(Block* blocks, std::size_t count, const Block& key) {
  for (std::size_t i = 0; i < count; ++i) blocks[i] = blocks[i] ^ key;
}

template <Direction Way>
void rounds(Block* blocks, std::size_t count, const Block* keys, RoundSpan span) {
  constexpr bool kForward = Way == Direction::encrypt;
  if (span.whitens) add_key(blocks, count, *keys++);
  for (int round = 0; round < span.whole_rounds + (span.ends ? 1 : 0); ++round) {
    substitute<(kForward ? field::kSbox : field::kInverseSbox)>(blocks, count);
    shift<(kForward ? 1 : 3)>(blocks, count);
    if (round < span.whole_rounds) mix<Way>(blocks, count);
    add_key(blocks, count, *keys++);
  }
}

void chain(Block* blocks, std::size_t count, const Block* keys, RoundSpan span,
           const Block& previous) {
  for (std::size_t i = 0; i < count; ++i) {
    blocks[i] = blocks[i] ^ (i == 0 ? previous : blocks[i - 1]);
    rounds<Direction::encrypt>(blocks + i, 1, keys, span);
  }
}

/// Algorithm 1 of NIST SP 800-38D.
Block multiply(const Block& x, const Block& y) {
  std::uint64_t high = boost::endian::load_big_u64(y.data());
  std::uint64_t low = boost::endian::load_big_u64(y.data() + 8);
  std::uint64_t product_high = 0;
  std::uint64_t product_low = 0;
  for (std::size_t bit = 0; bit < 128; ++bit) {
    const std::uint64_t selected = 0 - std::uint64_t{(x[bit / 8] >> (7 - bit % 8)) & 1U};
    product_high ^= high & selected;
    product_low ^= low & selected;
    const std::uint64_t carried = 0 - (low & 1);
    low = (low >> 1) | (high << 63);
    high = (high >> 1) ^ (carried & 0xe100000000000000U);
  }
  Block product;
  boost::endian::store_big_u64(product.data(), product_high);
  boost::endian::store_big_u64(product.data() + 8, product_low);
  return product;
}

void hash(const GhashKey& key, Block& sum, const Block* blocks, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) sum = multiply(sum ^ blocks[i], key.powers.back());
}

constexpr Kernels kKernels{"portable",
                           {substitute<field::kSbox>, substitute<field::kInverseSbox>},
                           {shift<1>, shift<3>},
                           {mix<Direction::encrypt>, mix<Direction::decrypt>},
                           add_key,
                           {rounds<Direction::encrypt>, rounds<Direction::decrypt>},
                           chain,
                           hash};

}  // namespace
}  // namespace portable

const Kernels& portable_kernels() { return portable::kKernels; }

}  // namespace aessim
