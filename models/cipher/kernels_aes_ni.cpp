#include "models/cipher/kernels.h"

#ifdef __x86_64__
#include <algorithm>

#include "models/cipher/x86_steps.h"

namespace aessim::x86 {
namespace {

template <typename Step>
AESSIM_AES_NI void one_at_a_time(Block* blocks, std::size_t count) {
  std::size_t i = 0;
  for (; i + 4 <= count; i += 4) {
    for (std::size_t j = i; j < i + 4; ++j) store(blocks[j], Step::apply(load(blocks[j])));
  }
  for (; i < count; ++i) store(blocks[i], Step::apply(load(blocks[i])));
}

template <template <Direction> class Step>
constexpr Kernels::Pair kNarrow{one_at_a_time<Step<Direction::encrypt>>,
                                one_at_a_time<Step<Direction::decrypt>>};

template <Direction Way, std::size_t Count = 8>
AESSIM_AES_NI void narrow_rounds(Block* blocks, std::size_t count, const Block* keys,
                                 RoundSpan span) {
  for (; count >= Count; count -= Count, blocks += Count) {
    __m128i state[Count];
    for (std::size_t i = 0; i < Count; ++i) state[i] = load(blocks[i]);
    narrow_tile<Way>(state, keys, span);
    for (std::size_t i = 0; i < Count; ++i) store(blocks[i], state[i]);
  }
  if constexpr (Count > 1) {
    if (count != 0) narrow_rounds<Way, Count - 1>(blocks, count, keys, span);
  }
}

AESSIM_AES_NI void chain(Block* blocks, std::size_t count, const Block* keys, RoundSpan span,
                         const Block& previous) {
  // Whitening the input, and not its XOR with the result before, keeps a step out of the chain.
  const __m128i whitening = span.whitens ? load(*keys++) : __m128i{};
  span.whitens = false;
  __m128i state[1]{load(previous)};
  for (Block* const end = blocks + count; blocks != end; ++blocks) {
    __m128i input = load(*blocks) ^ whitening;
    asm("" : "+x"(input));  // The compiler would reorder the two XORs.
    state[0] ^= input;
    narrow_tile<Direction::encrypt>(state, keys, span);
    store(*blocks, state[0]);
  }
}

AESSIM_AES_NI void hash(const GhashKey& key, Block& sum, const Block* blocks, std::size_t count) {
  __m128i carried = ReverseBytes::apply(load(sum));
  while (count > 0) {
    const std::size_t batch = std::min(count, GhashKey::kPowers);
    const Block* factors = key.factors(batch);
    ProductSum products;
    for (std::size_t i = 0; i < batch; ++i) {
      products.add(ReverseBytes::apply(load(blocks[i])) ^ carried,
                   ReverseBytes::apply(load(factors[i])));
      carried = __m128i{};
    }
    carried = products.reduced();
    blocks += batch;
    count -= batch;
  }
  store(sum, ReverseBytes::apply(carried));
}

}  // namespace
}  // namespace aessim::x86
#endif

const aessim::Kernels* aessim::aes_ni_kernels() {
#ifdef __x86_64__
  using namespace x86;
  static const Kernels kernels{
      "aes-ni",
      kNarrow<SubBytes>,
      kNarrow<ShiftRows>,
      kNarrow<MixColumns>,
      portable_kernels().add_round_key,
      {narrow_rounds<Direction::encrypt>, narrow_rounds<Direction::decrypt>},
      chain,
      hash};
  if (__builtin_cpu_supports("aes") && __builtin_cpu_supports("ssse3") &&
      __builtin_cpu_supports("pclmul")) {
    return &kernels;
  }
#endif
  return nullptr;
}
