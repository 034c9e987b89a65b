#include "models/energy/flat_builder.h"

#include <algorithm>

namespace aessim::energy {

using cost::kOne;
using cost::kZero;

std::uint8_t FlatBuilder::account(std::string_view part, bool in_lane) {
  std::vector<Account>& accounts = graph_.accounts;
  std::size_t number = 0;
  while (number < accounts.size() &&
         (accounts[number].in_lane != in_lane || accounts[number].part != part)) {
    ++number;
  }
  if (number == accounts.size()) accounts.push_back({part, in_lane});
  return static_cast<std::uint8_t>(number);
}

Literal FlatBuilder::add(Node::Kind kind, NodeShape shape, const Literal* inputs, std::size_t count,
                         std::uint32_t detail) {
  const auto is_early = [&](Literal input) {
    const Node& node = graph_.nodes[input / 2];
    return node.kind < Node::Kind::and_gate && node.has_early_inputs;
  };
  graph_.nodes.push_back({kind, static_cast<std::uint8_t>(shape.width), shape.account,
                          std::all_of(inputs, inputs + count, is_early), detail,
                          static_cast<std::uint32_t>(graph_.inputs.size()),
                          static_cast<std::uint32_t>(count),
                          static_cast<float>(shape.width) * shape.times});
  for (std::size_t i = 0; i < count; ++i) graph_.inputs.push_back(inputs[i]);
  return 2 * static_cast<Literal>(graph_.nodes.size() - 1);
}

Literal FlatBuilder::both(NodeShape shape, Literal a, Literal b) {
  if (a > b) std::swap(a, b);
  if (a <= kOne) return a == kOne ? b : kZero;
  return add(Node::Kind::and_gate, shape, {a, b});
}

Literal FlatBuilder::bit_of(Literal byte, std::uint32_t number) {
  const Node& node = graph_.nodes[byte / 2];
  if (node.width == 1) return byte;
  if (node.kind == Node::Kind::byte) return graph_.inputs[node.first_input + number] ^ (byte & 1);
  return add(Node::Kind::bit, {}, {byte}, number);
}

Literal FlatBuilder::byte_of(const std::array<Literal, 8>& bits) {
  if (std::equal(bits.begin() + 1, bits.end(), bits.begin())) return bits[0];
  return add(Node::Kind::byte, {0, 8}, bits.data(), bits.size());
}

void FlatBuilder::connect(Literal flip_flop, NodeShape shape, const std::array<Literal, 3>& inputs,
                          std::uint8_t reset_value, std::size_t clock_gate) {
  auto [next, enable, reset] = inputs;
  if (clock_gate == 0 && enable != kOne)
    next = add(Node::Kind::mux, shape, {enable, next, flip_flop});
  if (reset != kZero) {
    std::array<Literal, 8> bits{};
    for (int i = 0; i < 8; ++i) bits[i] = reset_value >> i % shape.width & 1;
    const Literal value = byte_of(bits);
    next = value <= kOne ? both(shape, reset ^ 1, next ^ value) ^ value
                         : add(Node::Kind::mux, shape, {reset, value, next});
  }
  const auto [bank, is_new] = banks_.try_emplace({enable, reset, clock_gate}, graph_.banks.size());
  if (is_new) graph_.banks.push_back({both({0, 1, 0}, enable ^ 1, reset ^ 1) ^ 1, clock_gate != 0});
  graph_.banks[bank->second].flip_flops.emplace_back(flip_flop / 2, next);
}

}  // namespace aessim::energy
