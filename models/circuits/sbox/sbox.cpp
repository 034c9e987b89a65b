#include "models/circuits/sbox/sbox.h"

#include <algorithm>

#include "models/cipher/field.h"
#include "models/circuits/round/word_select.h"

namespace aessim::circuits {

int SboxGenerator::latency() const {
  return static_cast<int>(std::count_if(pieces.begin(), pieces.end(),
                                        [](const SboxPiece& piece) { return piece.registered; }));
}

const SboxGenerator& sbox_style(std::string_view name) {
  for (const SboxGenerator* style : sbox_styles()) {
    if (style->name == name) return *style;
  }
  throw std::logic_error("there is no S-box style " + std::string(name));
}

std::string sbox_module_name(const SboxPiece& piece, Directions directions) {
  return (piece.depends_on_direction ? DirectionSelect::only(directions).prefix() : "") +
         std::string(piece.name);
}

ModulePtr sbox_module(const SboxGenerator& style, std::size_t number, Directions directions) {
  const SboxPiece& piece = style.pieces[number];
  const auto built =
      DirectionSelect::only(piece.depends_on_direction ? directions : Directions::encrypt);
  const std::string name = sbox_module_name(piece, directions);
  return netlist::shared_module(name, piece.purpose, [&](Builder& module) {
    int bits = 8;
    if (number > 0) {
      const ModulePtr before = sbox_module(style, number - 1, directions);
      bits = before->cells[before->outputs.front().cell].bits;
    }
    module.price_whole({name});
    const DirectionSelect direction = built.inside(module);
    const Signal enable = module.input("enable", piece.registered ? 1 : 0);
    const Signal y = piece.logic(module, direction, module.input("x", bits));
    module.output("y", piece.registered ? module.delayed("y", y, enable) : y);
  });
}

Signal substitute(Builder& builder, const std::string& name, const SboxGenerator& style,
                  std::size_t piece, const DirectionSelect& direction, Signal x, Signal enable) {
  if (!x.present()) return x;
  ModulePtr module = sbox_module(style, piece, direction.built);
  const int copies = x.bits / module->cells[module->inputs.back()].bits;
  const std::string called = name + "_" + std::string(style.pieces[piece].name);
  // A wipe flushes its register, which has no reset.
  if (style.pieces[piece].registered) enable = enable | builder.wipe();
  return named(called,
               builder.instance(std::move(module), "u_" + called,
                                {{"decrypt", direction.decrypt}, {"enable", enable}, {"x", x}},
                                copies)["y"]);
}

SboxTable::SboxTable(const DirectionSelect& direction, Signal x,
                     const std::vector<std::uint8_t>& forward,
                     const std::vector<std::uint8_t>& inverse)
    : address(direction.built == Directions::both ? netlist::concat({direction.decrypt, x}) : x),
      bits(8 * static_cast<int>((direction.encrypts() ? forward : inverse).size())) {
  const auto add = [this](const field::ByteTable& sbox, const std::vector<std::uint8_t>& factors) {
    for (const std::uint8_t value : sbox) {
      std::uint64_t& entry = entries.emplace_back();
      for (const std::uint8_t factor : factors) entry = entry << 8 | field::multiply(value, factor);
    }
  };
  if (direction.encrypts()) add(field::kSbox, forward);
  if (direction.decrypts()) add(field::kInverseSbox, inverse);
}

Signal SboxTable::in_logic() const {
  std::vector<netlist::Table::Entry> listed;
  listed.reserve(entries.size());
  for (const std::uint64_t entry : entries) listed.push_back({listed.size(), entry});
  return table(address, bits, std::move(listed));
}

Signal SboxTable::in_quarters() const {
  constexpr int kRowBits = 6;
  constexpr std::size_t kRows = 1 << kRowBits;
  const Signal row =
      named("row", netlist::concat({address.top(address.bits - 8), address.low(kRowBits)}));
  std::vector<Signal> parts{address.low(2, kRowBits)};
  for (std::size_t quarter = 0; quarter < 4; ++quarter) {
    std::vector<netlist::Table::Entry> listed;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (i / kRows % 4 == quarter) listed.push_back({listed.size(), entries[i]});
    }
    parts.push_back(
        named("quarter" + std::to_string(quarter), table(row, bits, std::move(listed))));
  }
  return netlist::concat(parts);
}

Signal chosen_quarter(Builder& module, const DirectionSelect& /*direction*/, Signal quarters) {
  const Signal entries = quarters.low(quarters.bits - 2);
  return select_word(module, "entry", quarters.top(2), entries.split(entries.bits / 4));
}

}  // namespace aessim::circuits
