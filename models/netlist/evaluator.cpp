#include "models/netlist/evaluator.h"

#include <algorithm>
#include <deque>
#include <map>
#include <random>
#include <stdexcept>
#include <utility>

namespace aessim::netlist {
namespace {

using Word = std::uint64_t;

std::size_t words_for(int bits) { return static_cast<std::size_t>(bits + 63) / 64; }

Word get_bits(const Word* from, int lowest, int count) {
  const int shift = lowest % 64;
  Word value = from[lowest / 64] >> shift;
  if (shift + count > 64) value |= from[lowest / 64 + 1] << (64 - shift);
  return value & low_mask(count);
}

void put_bits(Word* to, int lowest, int count, Word value) {
  const int shift = lowest % 64;
  const Word mask = low_mask(count);
  Word* at = to + lowest / 64;
  at[0] = (at[0] & ~(mask << shift)) | (value & mask) << shift;
  if (shift + count > 64)
    at[1] = (at[1] & ~(mask >> (64 - shift))) | (value & mask) >> (64 - shift);
}

void copy_bits(Word* to, int to_bit, const Word* from, int from_bit, int count) {
  for (int done = 0; done < count; done += 64) {
    const int now = std::min(count - done, 64);
    put_bits(to, to_bit + done, now, get_bits(from, from_bit + done, now));
  }
}

}  // namespace

/// Every copy of every instance, laid flat in an order in which it can be evaluated.
class Evaluator::Circuit {
 public:
  Circuit(ModulePtr top, std::uint64_t seed) : top_(std::move(top)), noise_(seed) {
    Copy& root = copies_.emplace_back(Copy{top_.get()});
    for (const CellId id : top_->inputs) inputs_[top_->cells[id].name] = net_of(root, id);
    for (const Output& output : top_->outputs) outputs_[output.name] = net_of(root, output.cell);
    // Finding what a store takes can uncover more stores.
    for (std::size_t i = 0; i < stores_.size(); ++i) {  // NOLINT(modernize-loop-convert)
      for (const CellId id : *stores_[i].sources) {
        const Net net = net_of(*stores_[i].copy, id);
        stores_[i].inputs.push_back(net);
      }
    }
  }

  void set(std::string_view input, Word value, int lowest, int count) {
    const Net net = port(inputs_, input);
    count = std::min(count, net.bits - lowest);
    if (get_bits(at(net), lowest, count) == (value & low_mask(count))) return;
    put_bits(at(net), lowest, count, value);
    settled_ = false;
  }

  Word get(std::string_view output, int lowest, int count) {
    settle();
    const Net net = port(outputs_, output);
    return get_bits(at(net), lowest, std::min(count, net.bits - lowest));
  }

  void tick() {
    settle();
    before_ = values_;
    for (const Store& store : stores_) {
      const auto input = [&](std::size_t number) { return &before_[store.inputs[number].first]; };
      const std::size_t words = words_for(store.net.bits);
      if (store.memory != nullptr) {
        if (*input(0) == 0 || *input(1) >= store.memory->words) continue;
        std::copy_n(input(2), words, at(store.net) + *input(1) * words);
      } else if (*input(2) != 0) {
        std::fill_n(at(store.net), words, 0);
        *at(store.net) = store.reset_value;
      } else if (*input(1) != 0) {
        std::copy_n(input(0), words, at(store.net));
      }
    }
    settled_ = false;
  }

 private:
  /// Where a value is in `values_`. Bits above its width are always 0.
  struct Net {
    std::size_t first = 0;
    int bits = 0;
  };
  using Ports = std::map<std::string, Net, std::less<>>;

  struct Copy {
    const Module* module = nullptr;
    Copy* parent = nullptr;
    const Instance* instance = nullptr;
    int number = 0;
    std::vector<Net> nets = std::vector<Net>(module->cells.size());
    std::map<std::uint64_t, std::vector<Copy*>> children{};
    std::map<std::uint64_t, Net> memories{};
  };

  struct Step {
    Op op;
    Net net;
    std::vector<Net> inputs;
    Word value = 0;
    const Table* table = nullptr;
    const Memory* memory = nullptr;
  };

  /// A register, or a memory's write port.
  struct Store {
    Copy* copy;
    const CellIds* sources;
    Net net;
    Word reset_value = 0;
    const Memory* memory = nullptr;
    std::vector<Net> inputs{};
  };

  static Net port(const Ports& ports, std::string_view name) {
    const auto found = ports.find(name);
    if (found == ports.end()) throw std::logic_error("there is no port " + std::string(name));
    return found->second;
  }

  Word* at(Net net) { return &values_[net.first]; }

  Net allocate(int bits, std::uint64_t count = 1) {
    const Net net{values_.size(), bits};
    values_.resize(values_.size() + count * words_for(bits));
    return net;
  }

  Net allocate_noise(int bits, std::uint64_t count = 1) {
    const Net net = allocate(bits, count);
    for (std::size_t i = 0; i < count * words_for(bits); ++i) {
      at(net)[i] = noise_() & low_mask(bits - 64 * static_cast<int>(i % words_for(bits)));
    }
    return net;
  }

  Net add_step(Op op, int bits, std::vector<Net> inputs, Word value = 0) {
    steps_.push_back({op, allocate(bits), std::move(inputs), value});
    return steps_.back().net;
  }

  Net net_of(Copy& copy, CellId id) {
    if (copy.nets[id].bits == 0) copy.nets[id] = lay_out(copy, copy.module->cells[id]);
    return copy.nets[id];
  }

  Net lay_out(Copy& copy, const Cell& cell) {
    if (cell.op == Op::wire) return net_of(copy, cell.inputs.front());
    if (cell.op == Op::result) return lay_out_result(copy, cell);
    if (cell.op == Op::input && copy.parent != nullptr) {
      const Net given = net_of(*copy.parent, copy.instance->inputs[cell.value]);
      if (given.bits == cell.bits) return given;
      return add_step(Op::slice, cell.bits, {given},
                      static_cast<Word>(copy.number) * static_cast<Word>(cell.bits));
    }
    if (cell.op == Op::input || cell.op == Op::constant) {
      const Net net = allocate(cell.bits);
      if (cell.op == Op::constant) *at(net) = cell.value;
      return net;
    }
    if (cell.op == Op::reg) {
      stores_.push_back({&copy, &cell.inputs, allocate_noise(cell.bits), cell.value});
      return stores_.back().net;
    }
    std::vector<Net> inputs;
    inputs.reserve(cell.inputs.size());
    for (const CellId input : cell.inputs) inputs.push_back(net_of(copy, input));
    if (cell.op == Op::read) inputs.push_back(memory_of(copy, cell.value));
    const Net net = add_step(cell.op, cell.bits, std::move(inputs), cell.value);
    if (cell.op == Op::table) steps_.back().table = &copy.module->tables[cell.value];
    if (cell.op == Op::read) steps_.back().memory = &copy.module->memories[cell.value];
    return net;
  }

  Net lay_out_result(Copy& copy, const Cell& cell) {
    const Instance& instance = copy.module->instances[cell.value];
    std::vector<Copy*>& children = copy.children[cell.value];
    for (auto number = static_cast<int>(children.size()); number < instance.copies; ++number) {
      children.push_back(
          &copies_.emplace_back(Copy{instance.module.get(), &copy, &instance, number}));
    }
    std::vector<Net> parts;
    for (auto child = children.rbegin(); child != children.rend(); ++child) {
      parts.push_back(net_of(**child, instance.module->outputs[cell.port].cell));
    }
    return parts.size() == 1 ? parts.front() : add_step(Op::concat, cell.bits, std::move(parts));
  }

  Net memory_of(Copy& copy, std::uint64_t number) {
    Net& net = copy.memories[number];
    if (net.bits != 0) return net;
    const Memory& memory = copy.module->memories[number];
    net = allocate_noise(memory.bits, memory.words);
    std::copy(memory.contents.begin(), memory.contents.end(), at(net));
    if (memory.contents.empty()) stores_.push_back({&copy, &memory.write, net, 0, &memory});
    return net;
  }

  void settle() {
    if (std::exchange(settled_, true)) return;
    for (const Step& step : steps_) run(step);
  }

  void run(const Step& step) {
    Word* y = at(step.net);
    const Word* a = at(step.inputs.front());
    const Word* b = at(step.inputs.back());
    const int bits = step.net.bits;
    const std::size_t words = words_for(bits);
    switch (step.op) {
      case Op::slice:
        return copy_bits(y, 0, a, static_cast<int>(step.value), bits);
      case Op::concat: {
        int lowest = bits;
        for (const Net part : step.inputs)
          copy_bits(y, lowest -= part.bits, at(part), 0, part.bits);
        return;
      }
      case Op::invert:
        std::transform(a, a + words, y, std::bit_not());
        y[words - 1] &= low_mask((bits - 1) % 64 + 1);
        return;
      case Op::bit_and:
        std::transform(a, a + words, b, y, std::bit_and());
        return;
      case Op::bit_or:
        std::transform(a, a + words, b, y, std::bit_or());
        return;
      case Op::bit_xor:
        std::transform(a, a + words, b, y, std::bit_xor());
        return;
      case Op::mux:
        std::copy_n(*a != 0 ? at(step.inputs[1]) : b, words, y);
        return;
      case Op::equal:
        *y = *a == *b ? 1 : 0;
        return;
      case Op::add:
        *y = (*a + *b) & low_mask(bits);
        return;
      case Op::table:
        *y = step.table->at(*a);
        return;
      default:
        return read(*step.memory, b, step.inputs.front(), y);
    }
  }

  /// An address past the end is undefined in hardware, and here reads the last word.
  void read(const Memory& memory, const Word* contents, Net addresses, Word* y) {
    const int bits = memory.address_bits();
    for (int port = 0; port * bits < addresses.bits; ++port) {
      const Word address = std::min(get_bits(at(addresses), port * bits, bits), memory.words - 1);
      copy_bits(y, port * memory.bits, contents + address * words_for(memory.bits), 0, memory.bits);
    }
  }

  ModulePtr top_;
  std::mt19937_64 noise_;
  std::deque<Copy> copies_;
  std::vector<Step> steps_;
  std::vector<Store> stores_;
  Ports inputs_;
  Ports outputs_;
  std::vector<Word> values_;
  std::vector<Word> before_;
  bool settled_ = false;
};

Evaluator::Evaluator(ModulePtr top, std::uint64_t seed)
    : circuit_(std::make_unique<Circuit>(std::move(top), seed)) {}

Evaluator::~Evaluator() = default;

void Evaluator::set(std::string_view input, std::uint64_t value, int lowest, int count) {
  circuit_->set(input, value, lowest, count);
}

std::uint64_t Evaluator::get(std::string_view output, int lowest, int count) {
  return circuit_->get(output, lowest, count);
}

void Evaluator::tick() { circuit_->tick(); }

}  // namespace aessim::netlist
