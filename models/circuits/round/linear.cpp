#include "models/circuits/round/linear.h"

#include "models/circuits/found/circuits.h"
#include "models/circuits/found/wiring.h"

namespace aessim::circuits {
namespace {

using netlist::concat;

Signal rotated_rows(Signal state, int columns_per_row) {
  std::vector<Signal> bytes(kBlockBytes);
  for (int byte = 0; byte < 16; ++byte) {
    bytes[static_cast<std::size_t>(byte)] =
        state.top(8, 8 * ((byte + 4 * columns_per_row * (byte % 4)) % 16));
  }
  return concat(bytes);
}

/// The inverse is the forward matrix times {05, 00, 04, 00}, so both directions share most gates.
Signal mix_column(const DirectionSelect& direction, bool compact, Signal x) {
  std::vector<Signal> rows = x.split(8);
  for (std::size_t row = 0; row < 2 && direction.decrypts(); ++row) {
    const std::string name = row == 0 ? "even" : "odd";
    const Signal sum = named(name, rows[row] ^ rows[row + 2]);
    const Signal extra =
        named(name + "_x4", direction.pick(constant(8, 0), twice(named(name + "_x2", twice(sum)))));
    rows[row] = rows[row] ^ extra;
    rows[row + 2] = rows[row + 2] ^ extra;
  }
  if (compact) return found::wired("sum", found::mix_column(), concat(rows));
  constexpr std::string_view kLetters = "abcda";
  std::vector<Signal> pairs(4);
  std::vector<Signal> mixed(4);
  for (std::size_t row = 0; row < 4; ++row) named(std::string(1, kLetters[row]), rows[row]);
  for (std::size_t row = 0; row < 4; ++row) {
    pairs[row] = named(std::string(kLetters.substr(row, 2)), rows[row] ^ rows[(row + 1) % 4]);
  }
  for (std::size_t row = 0; row < 4; ++row) {
    mixed[row] = named("y" + std::to_string(row),
                       twice(pairs[row]) ^ rows[(row + 1) % 4] ^ pairs[(row + 2) % 4]);
  }
  return concat(mixed);
}

}  // namespace

Signal twice(Signal byte) {
  const Signal carry = byte.bit(7);
  return concat({byte.low(7), kLow}) ^ concat({constant(3, 0), carry, carry, kLow, carry, carry});
}

Signal shift_rows(const DirectionSelect& direction, Signal state) {
  const Signal forward = direction.encrypts() ? rotated_rows(state, 1) : Signal{};
  return direction.pick(forward, direction.decrypts() ? rotated_rows(state, 3) : Signal{});
}

std::string mix_column_name(Directions directions, bool compact) {
  return DirectionSelect::only(directions).prefix() + (compact ? "compact_" : "") + "mix_column";
}

ModulePtr mix_column_module(Directions directions, bool compact) {
  const auto built = DirectionSelect::only(directions);
  const std::string name = mix_column_name(directions, compact);
  return netlist::shared_module(name, "MixColumns, for one column.", [&](Builder& module) {
    module.price_whole({name});
    const DirectionSelect direction = built.inside(module);
    module.output("y", mix_column(direction, compact, module.input("x", 32)));
  });
}

Signal mix_columns(Builder& builder, const std::string& name, const DirectionSelect& direction,
                   Signal columns, bool compact) {
  return named(name, builder.instance(mix_column_module(direction.built, compact), "u_" + name,
                                      {{"decrypt", direction.decrypt}, {"x", columns}},
                                      columns.bits / 32)["y"]);
}

}  // namespace aessim::circuits
