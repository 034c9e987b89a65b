#include "models/cost/key_census.h"
#include "models/rtl/mode_logic.h"
#include "models/rtl/primitives.h"
#include "sim/characterize/specimens.h"

namespace aessim {
namespace {

using cost::Item;
using rtl::Op;
using rtl::Signal;
using rtl::Ways;

/// Some logic between two registers, and its census.
class Rig {
 public:
  explicit Rig(std::string name, bool fences = false) : name_(std::move(name)), library_(fences) {
    module_.input("clk");
  }

  Signal registered_input(const std::string& name, int bits) {
    Signal reg = module_.reg(name, bits);
    module_.write(reg, rtl::kTrue, module_.input(name + "_port", bits).text);
    items_[Item::plain_register_bit] += bits;
    return reg;
  }

  /// Block RAM absorbs this register, so the path that is timed starts inside the RAM.
  Signal ram_register(const Signal& read) {
    Signal reg = module_.reg("read", read.bits);
    module_.write(reg, rtl::kTrue, read.text);
    return reg;
  }

  /// `count` of an item, `depth` of them in series.
  void note(Item item, double count, double depth) {
    items_[item] += count;
    path_.items[item] += depth;
  }

  Signal apply(Op op, Ways ways, SboxStyle style, const Signal& x, int bytes) {
    if (ways == Ways::both && decrypt_.empty()) decrypt_ = registered_input("decrypt", 1).text;
    const cost::Priced priced = cost::item_for(op, ways, style);
    note(priced.item, bytes * priced.per_byte, 1);
    rtl::Primitives primitives(module_, library_);
    const std::string name = fmt::format("y{}", ++steps_);
    const rtl::Heading heading{ways, decrypt_};
    if (op == Op::t_sum) return primitives.sum_entries(heading, name, x, rtl::kFalse);
    return primitives.apply(op, heading, name, x, style);
  }

  Specimen close(const Signal& result, const std::string& enable = rtl::kTrue) {
    const Signal reg = module_.reg("result", result.bits);
    module_.write(reg, enable, result.text);
    module_.assign(module_.output("result_port", result.bits).text, reg.text);
    items_[enable == rtl::kTrue ? Item::plain_register_bit : Item::register_bit] += result.bits;
    Specimen specimen{name_, module_.text() + library_.text(), module_.name(), {}};
    specimen.census.parts.front() = items_;
    specimen.census.paths.push_back(path_);
    return specimen;
  }

 private:
  std::string name_;
  rtl::Module module_{"rig", "One component between registers."};
  rtl::Library library_;
  cost::PerItem items_;
  cost::Path path_{"rig"};
  std::string decrypt_;
  int steps_ = 0;
};

Specimen chain_rig(const char* name, const std::vector<Op>& ops, Ways ways, int bytes,
                   SboxStyle style = SboxStyle::lut) {
  Rig rig(name, ops.size() > 1);
  const Op first = ops.front();
  const int input_bits = first == Op::t_sum                             ? 16
                         : first == Op::invert || first == Op::multiply ? 12
                                                                        : 8;
  Signal x = rig.registered_input("x", bytes * input_bits);
  for (const Op op : ops) x = rig.apply(op, ways, style, x, bytes);
  if (style == SboxStyle::bram) x = rig.ram_register(x);
  return rig.close(x);
}

void add_gate_rigs(std::vector<Specimen>& specimens) {
  constexpr int kBits = 32;
  Rig enabled("register");
  const Signal data = enabled.registered_input("a", kBits);
  enabled.note(Item::wide_select, kBits / 128.0, 0);
  specimens.push_back(enabled.close(data, enabled.registered_input("enable", 1).text));

  Rig sum("xor");
  for (const char* name : {"a", "b"}) sum.registered_input(name, kBits);
  sum.note(Item::xor_bit, kBits, 1);
  specimens.push_back(sum.close({"a ^ b", kBits}));

  Rig choice("mux");
  for (const char* name : {"a", "b"}) choice.registered_input(name, kBits);
  choice.registered_input("s", 1);
  choice.note(Item::mux_bit, kBits, 1);
  specimens.push_back(choice.close({"s ? a : b", kBits}));

  Rig wide("wide-mux");
  wide.registered_input("a", 8 * kBits);
  wide.registered_input("s", 3);
  wide.note(Item::wide_mux_input, 8 * kBits, 3);
  specimens.push_back(wide.close({"a[{s, 5'd0} +: 32]", kBits}));
}

void add_control_rigs(std::vector<Specimen>& specimens) {
  constexpr int kBits = 5;
  Rig counter("counter");
  const Signal step = counter.registered_input("step", 1);
  counter.note(Item::counter_bit, kBits, 1);
  specimens.push_back(counter.close({"result == 5'd18 ? 5'd0 : result + 1'b1", kBits}, step.text));

  constexpr int kCells = 7;
  Rig chain("handshakes");
  chain.registered_input("offer", 1);
  chain.registered_input("taken", 1);
  chain.note(Item::handshake, kCells, 3);
  std::vector<Signal> full;
  for (int cell = kCells - 1; cell >= 0; --cell) {
    const std::string ready = fmt::format("taken || !(&result[{}:{}])", kCells - 1, cell);
    full.push_back({rtl::choose(ready, cell == 0 ? "offer" : fmt::format("result[{}]", cell - 1),
                                rtl::kTrue)});
  }
  specimens.push_back(chain.close(rtl::joined(full)));
}

void add_mode_logic(std::vector<Specimen>& specimens) {
  for (const std::uint64_t interval : {32U, 8U}) {
    Specimen ghash{
        fmt::format("ghash-{}", interval), rtl::ghash_verilog(Cycles{interval}), "aes_ghash", {}};
    cost::count_ghash({Cycles{interval}}, 1, ghash.census);
    specimens.push_back(std::move(ghash));
  }
  Specimen xts{"xts-tweak", rtl::xts_tweak_verilog(), "aes_xts_tweak", {}};
  cost::count_xts_tweak(xts.census);
  specimens.push_back(std::move(xts));
}

}  // namespace

std::vector<Specimen> component_specimens() {
  const std::vector<Op> tower{Op::to_tower, Op::norm, Op::invert, Op::multiply, Op::from_tower};
  std::vector<Specimen> specimens{
      chain_rig("sbox", {Op::lookup}, Ways::forward, 1),
      chain_rig("dual-sbox", {Op::lookup}, Ways::both, 1),
      chain_rig("ram-sbox", {Op::lookup}, Ways::forward, 2, SboxStyle::bram),
      chain_rig("dual-ram-sbox", {Op::lookup}, Ways::both, 2, SboxStyle::bram),
      chain_rig("t-table", {Op::t_lookup}, Ways::forward, 1),
      chain_rig("inverse-t-table", {Op::t_lookup}, Ways::inverse, 1),
      chain_rig("t-sum", {Op::t_sum}, Ways::forward, 4),
      chain_rig("tower-map", {Op::from_tower}, Ways::forward, 2),
      chain_rig("tower-front", {Op::to_tower, Op::norm}, Ways::forward, 2),
      chain_rig("tower-invert", {Op::invert}, Ways::forward, 2),
      chain_rig("tower-multiply", {Op::multiply}, Ways::forward, 2),
      chain_rig("tower", tower, Ways::forward, 2),
      chain_rig("dual-tower", tower, Ways::both, 2),
      chain_rig("mix-column", {Op::mix}, Ways::forward, 4),
      chain_rig("inverse-mix-column", {Op::mix}, Ways::inverse, 4),
      chain_rig("dual-mix-column", {Op::mix}, Ways::both, 4),
  };
  add_gate_rigs(specimens);
  add_control_rigs(specimens);
  add_mode_logic(specimens);
  return specimens;
}

}  // namespace aessim
