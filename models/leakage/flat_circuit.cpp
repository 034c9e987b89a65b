#include "models/leakage/flat_circuit.h"

#include <fmt/format.h>

#include <deque>
#include <functional>
#include <utility>

namespace aessim::leakage {
namespace {

using netlist::Cell;
using netlist::CellId;
using netlist::Op;
using Kind = FlatGate::Kind;
using Literals = std::vector<Literal>;

Literals literals_of(std::uint64_t value, int bits) {
  Literals made(static_cast<std::size_t>(bits));
  for (std::size_t bit = 0; bit < std::min<std::size_t>(made.size(), 64); ++bit)
    made[bit] = value >> bit & 1;
  return made;
}

Literals part_of(const Literals& whole, std::uint64_t lowest, int bits) {
  const auto first = whole.begin() + static_cast<std::ptrdiff_t>(lowest);
  return {first, first + bits};
}

class Flattener {
 public:
  Flattener(FlatCircuit& circuit, const netlist::Module& top) : circuit_(circuit) {
    circuit.gates.emplace_back();
    Copy& root = copies_.emplace_back(Copy{&top});
    for (const CellId id : top.inputs) circuit.inputs[top.cells[id].name] = bits_of(root, id);
    for (const netlist::Output& output : top.outputs)
      circuit.outputs[output.name] = bits_of(root, output.cell);
    // Finding what a register takes can uncover more registers.
    for (; !unconnected_.empty(); unconnected_.pop_front()) unconnected_.front()();
  }

 private:
  struct Copy {
    const netlist::Module* module = nullptr;
    std::string path{};
    Copy* parent = nullptr;
    const netlist::Instance* instance = nullptr;
    int number = 0;
    std::vector<Literals> cells = std::vector<Literals>(module->cells.size());
    std::map<std::uint64_t, std::vector<Copy*>> children{};
    std::map<std::uint64_t, std::vector<Literals>> memories{};
  };

  void start_word(const Copy& copy, const std::string& name) {
    circuit_.names.push_back(copy.path + (name.empty() ? "logic" : name));
    bit_ = 0;
  }

  Literal add(Kind kind, Literal a = 0, Literal b = 0, Literal c = 0) {
    circuit_.gates.push_back(
        {kind, {a, b, c}, static_cast<std::uint32_t>(circuit_.names.size() - 1), bit_});
    return static_cast<Literal>(2 * (circuit_.gates.size() - 1));
  }

  Literal sum(Literal a, Literal b) { return a < 2 || b < 2 ? a ^ b : add(Kind::sum, a, b); }
  Literal product(Literal a, Literal b) {
    return a < 2 || b < 2 ? a * b : add(Kind::product, a, b);
  }
  Literal choice(Literal select, Literal high, Literal low) {
    if (select < 2 || high == low) return select == 1 ? high : low;
    return add(Kind::choice, select, high, low);
  }

  template <typename Make>
  Literals each_bit(int bits, const Make& make) {
    Literals made(static_cast<std::size_t>(bits));
    for (bit_ = 0; bit_ < bits; ++bit_)
      made[static_cast<std::size_t>(bit_)] = make(static_cast<std::size_t>(bit_));
    return made;
  }

  Literal equal(const Literals& a, const Literals& b) {
    Literal same = 1;
    for (std::size_t bit = 0; bit < a.size(); ++bit) same = product(same, sum(a[bit], b[bit]) ^ 1);
    return same;
  }

  Literals chosen(const Literals& index, std::vector<Literals> words) {
    for (const Literal select : index) {
      std::vector<Literals> halved;
      for (std::size_t i = 0; i < words.size(); i += 2) {
        const Literals& high = words[std::min(i + 1, words.size() - 1)];
        halved.push_back(each_bit(static_cast<int>(high.size()), [&](std::size_t bit) {
          return choice(select, high[bit], words[i][bit]);
        }));
      }
      words = std::move(halved);
    }
    return words.front();
  }

  /// Flip-flops, which are connected later. `inputs` gives their value, enable and reset.
  Literals stored(Copy& copy, const std::string& name, int bits, std::uint64_t reset_value,
                  std::function<std::array<Literals, 3>()> inputs) {
    start_word(copy, name);
    Literals held = each_bit(bits, [&](std::size_t /*bit*/) { return add(Kind::flip_flop); });
    unconnected_.emplace_back([=, &copy, inputs = std::move(inputs)] {
      const std::array<Literals, 3> given = inputs();
      const Literals initial = literals_of(reset_value, bits);
      start_word(copy, name + "_next");
      each_bit(bits, [&](std::size_t bit) {
        const Literal next = choice(given[2].front(), initial[bit],
                                    choice(given[1].front(), given[0][bit], held[bit]));
        return circuit_.gates[held[bit] / 2].inputs[0] = next;
      });
    });
    return held;
  }

  const std::vector<Literals>& words_of(Copy& copy, std::uint64_t number) {
    const netlist::Memory& memory = copy.module->memories[number];
    std::vector<Literals>& words = copy.memories[number];
    for (std::uint64_t word = words.size(); word < memory.words; ++word) {
      const auto inputs = [=, &copy, &memory] {
        const Literals& address = bits_of(copy, memory.write[1]);
        const Literal writes = bits_of(copy, memory.write[0]).front();
        const Literal here = equal(address, literals_of(word, static_cast<int>(address.size())));
        return std::array{bits_of(copy, memory.write[2]), Literals{product(writes, here)},
                          Literals{0}};
      };
      words.push_back(memory.write.empty() ? literals_of(memory.contents[word], memory.bits)
                                           : stored(copy, fmt::format("{}[{}]", memory.name, word),
                                                    memory.bits, 0, inputs));
    }
    return words;
  }

  Literals read(Copy& copy, const Cell& cell, const Literals& addresses) {
    const std::vector<Literals>& words = words_of(copy, cell.value);
    const int bits = copy.module->memories[cell.value].address_bits();
    start_word(copy, cell.name);
    Literals all;
    for (std::size_t lowest = 0; lowest < addresses.size();
         lowest += static_cast<std::size_t>(bits)) {
      const Literals word = chosen(part_of(addresses, lowest, bits), words);
      all.insert(all.end(), word.begin(), word.end());
    }
    return all;
  }

  Literals result(Copy& copy, const Cell& cell) {
    const netlist::Instance& instance = copy.module->instances[cell.value];
    std::vector<Copy*>& children = copy.children[cell.value];
    for (auto number = static_cast<int>(children.size()); number < instance.copies; ++number) {
      const std::string path =
          copy.path + instance.name + (instance.copies > 1 ? fmt::format("[{}].", number) : ".");
      children.push_back(
          &copies_.emplace_back(Copy{instance.module.get(), path, &copy, &instance, number}));
    }
    Literals all;
    for (Copy* child : children) {
      const Literals& part = bits_of(*child, instance.module->outputs[cell.port].cell);
      all.insert(all.end(), part.begin(), part.end());
    }
    return all;
  }

  Literals logic(const netlist::Module& module, const Cell& cell, const std::vector<Literals>& in) {
    if (cell.op == Op::equal) return {equal(in[0], in[1])};
    if (cell.op == Op::table) {
      std::vector<Literals> words(std::size_t{1} << in[0].size());
      for (std::size_t i = 0; i < words.size(); ++i)
        words[i] = literals_of(module.tables[cell.value].at(i), cell.bits);
      return chosen(in[0], std::move(words));
    }
    Literal carry = 0;
    return each_bit(cell.bits, [&](std::size_t bit) {
      if (cell.op == Op::mux) return choice(in[0].front(), in[1][bit], in[2][bit]);
      const Literal a = in.front()[bit];
      const Literal b = in.back()[bit];
      if (cell.op == Op::invert) return a ^ 1;
      if (cell.op == Op::bit_and) return product(a, b);
      if (cell.op == Op::bit_or) return product(a ^ 1, b ^ 1) ^ 1;
      const Literal differ = sum(a, b);
      return cell.op == Op::add ? sum(differ, std::exchange(carry, choice(differ, carry, a)))
                                : differ;
    });
  }

  Literals lay_out(Copy& copy, const Cell& cell) {
    if (cell.op == Op::constant) return literals_of(cell.value, cell.bits);
    if (cell.op == Op::result) return result(copy, cell);
    if (cell.op == Op::reg) {
      return stored(copy, cell.name, cell.bits, cell.value, [this, &copy, &cell] {
        return std::array{bits_of(copy, cell.inputs[0]), bits_of(copy, cell.inputs[1]),
                          bits_of(copy, cell.inputs[2])};
      });
    }
    if (cell.op == Op::input && copy.parent != nullptr) {
      const Literals& given = bits_of(*copy.parent, copy.instance->inputs[cell.value]);
      const int lowest = static_cast<int>(given.size()) == cell.bits ? 0 : copy.number * cell.bits;
      return part_of(given, static_cast<std::uint64_t>(lowest), cell.bits);
    }
    if (cell.op == Op::slice) return part_of(bits_of(copy, cell.inputs[0]), cell.value, cell.bits);
    std::vector<Literals> in;
    in.reserve(cell.inputs.size());
    for (const CellId input : cell.inputs) in.push_back(bits_of(copy, input));
    if (cell.op == Op::read) return read(copy, cell, in[0]);
    if (cell.op == Op::wire || cell.op == Op::concat) {
      Literals all;
      for (auto part = in.rbegin(); part != in.rend(); ++part)
        all.insert(all.end(), part->begin(), part->end());
      return all;
    }
    start_word(copy, cell.name);
    if (cell.op == Op::input)
      return each_bit(cell.bits, [&](std::size_t /*bit*/) { return add(Kind::input); });
    return logic(*copy.module, cell, in);
  }

  const Literals& bits_of(Copy& copy, CellId id) {
    if (copy.cells[id].empty()) copy.cells[id] = lay_out(copy, copy.module->cells[id]);
    return copy.cells[id];
  }

  FlatCircuit& circuit_;
  std::deque<Copy> copies_;
  std::deque<std::function<void()>> unconnected_;
  int bit_ = 0;
};

}  // namespace

FlatCircuit::FlatCircuit(const netlist::Module& top) { const Flattener flattener(*this, top); }

std::string FlatCircuit::name_of(GateId gate) const {
  return fmt::format("{}[{}]", names[gates[gate].word], gates[gate].bit);
}

std::vector<GateId> FlatCircuit::in_order() const {
  std::vector<GateId> order;
  std::vector<bool> placed(gates.size());
  const std::function<void(GateId)> place = [&](GateId id) {
    if (placed[id] || gates[id].is_source()) return;
    placed[id] = true;
    for (const Literal input : gates[id].inputs) place(input / 2);
    order.push_back(id);
  };
  for (GateId id = 0; id < gates.size(); ++id) place(id);
  return order;
}

}  // namespace aessim::leakage
