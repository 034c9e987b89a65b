#include <algorithm>
#include <deque>

#include "models/energy/flat_builder.h"
#include "models/netlist/clock_gates.h"

namespace aessim::energy {
namespace {

using cost::Gate;
using cost::GateId;
using netlist::CellId;
using Kind = Node::Kind;

constexpr Literal kNotLaid = ~Literal{0};
/// A table of keys or of data that is deeper than this is stood for by so many of its words.
constexpr std::uint64_t kMostLaidWords = 64;
constexpr int kLeastDataBits = 128;

/// One copy of a module.
struct Copy {
  const cost::MappedModule& mapped;
  Copy* parent;
  const netlist::Instance* instance;
  int number;
  bool in_lane;
  std::size_t serial;  ///< Among all copies, from 1.
  /// For each scope, and for each gate.
  std::vector<std::uint8_t> accounts{};
  std::vector<Literal> literals = std::vector<Literal>(mapped.graph.gates.size(), kNotLaid);
  std::map<std::pair<std::uint64_t, int>, Copy*> children{};
  /// For each memory, its words end to end.
  std::map<std::uint64_t, std::vector<Literal>> memories{};
};

class Flattening {
 public:
  Flattening(const netlist::ModulePtr& top, const FlatteningRules& rules)
      : rules_(rules), gates_clocks_(top->gates_clocks), top_(add_copy(top, nullptr, nullptr, 0)) {
    graph_.nodes.reserve(kUsualNodes);
    graph_.inputs.reserve(3 * kUsualNodes);
  }

  FlatGraph lay_out() && {
    const netlist::Module& module = top_.mapped.module;
    const auto add_port = [&](const std::string& name, CellId cell) {
      FlatGraph::Port port{name, module.cells[cell].bits, {}};
      const int width = port.bits % 8 == 0 && !is_by_bit(top_, cell) ? 8 : 1;
      for (int bit = 0; bit < port.bits && module.live[cell]; bit += width)
        port.literals.push_back(field(top_, cell, bit, width));
      graph_.ports.push_back(std::move(port));
    };
    for (const CellId id : module.inputs) add_port(module.cells[id].name, id);
    for (const netlist::Output& output : module.outputs) add_port(output.name, output.cell);
    // Finding what a store takes can uncover more stores.
    while (!open_flip_flops_.empty() || !open_memories_.empty()) {
      open_memories_.empty() ? connect_flip_flop() : connect_memory();
    }
    return std::move(graph_);
  }

 private:
  static constexpr std::size_t kUsualNodes = 2048;

  Copy& add_copy(const netlist::ModulePtr& module, Copy* parent, const netlist::Instance* instance,
                 int number) {
    const cost::MappedModule& mapped =
        rules_.mapped.try_emplace(module, *module, rules_.technology, gates_clocks_).first->second;
    const bool in_lane = parent != nullptr && (parent->in_lane || rules_.is_in_lane(*instance));
    Copy& copy =
        copies_.emplace_back(Copy{mapped, parent, instance, number, in_lane, copies_.size() + 1});
    for (const netlist::Scope& scope : module->scopes) {
      // As with area, all of a module that could be priced whole is in its instance's part.
      copy.accounts.push_back(module->price && parent != nullptr
                                  ? parent->accounts[instance->scope]
                                  : nodes_.account(scope.part, in_lane));
    }
    return copy;
  }

  static bool is_by_bit(const Copy& copy, CellId cell) {
    return static_cast<int>(copy.mapped.graph.nets[cell].count) ==
           copy.mapped.module.cells[cell].bits;
  }

  /// The gate that holds a bit of a cell.
  static Literal holder(const Copy& copy, CellId cell, int bit) {
    const cost::GateGraph& graph = copy.mapped.graph;
    return graph.literals[graph.nets[cell].first +
                          static_cast<std::uint32_t>(is_by_bit(copy, cell) ? bit : bit / 8)];
  }

  /// A bit or a byte of a cell.
  Literal field(Copy& copy, CellId cell, int lowest, int width) {
    const netlist::Cell& whole = copy.mapped.module.cells[cell];
    const bool is_constant = whole.op == netlist::Op::constant;
    if (width == 1) {
      if (is_constant) return lowest < 64 ? static_cast<Literal>(whole.value >> lowest & 1) : 0;
      const Literal held = laid(copy, holder(copy, cell, lowest));
      return nodes_.bit_of(held, static_cast<std::uint32_t>(lowest % 8));
    }
    if (lowest % 8 == 0 && !is_constant && !is_by_bit(copy, cell))
      return laid(copy, holder(copy, cell, lowest));
    std::array<Literal, 8> bits{};
    for (int i = 0; i < 8; ++i) bits[i] = field(copy, cell, lowest + i, 1);
    return nodes_.byte_of(bits);
  }

  Literal laid(Copy& copy, Literal literal) {
    if (literal <= cost::kOne) return literal;
    if (copy.literals[literal / 2] == kNotLaid) {
      const Literal made = lay_gate(copy, literal / 2);
      copy.literals[literal / 2] = made;
    }
    return copy.literals[literal / 2] ^ (literal & 1);
  }

  Literal lay_gate(Copy& copy, GateId id) {
    const Gate& gate = copy.mapped.graph.gates[id];
    const NodeShape shape{copy.accounts[gate.scope], gate.width};
    if (gate.kind == Gate::Kind::source) return lay_source(copy, id, shape);
    if (gate.kind == Gate::Kind::flip_flop) {
      open_flip_flops_.emplace_back(&copy, id);
      return nodes_.add(Kind::flip_flop, shape);
    }
    std::array<Literal, 8> inputs{};
    for (std::size_t i = 0; i < gate.input_count; ++i) inputs[i] = laid(copy, gate.inputs[i]);
    const auto detail = static_cast<std::uint32_t>(gate.function);
    if (gate.kind == Gate::Kind::wiring)
      return gate.width == 1 ? nodes_.bit_of(inputs[0], detail) : nodes_.byte_of(inputs);
    const Kind kind = gate.kind == Gate::Kind::and_gate   ? Kind::and_gate
                      : gate.kind == Gate::Kind::xor_gate ? Kind::xor_gate
                      : gate.kind == Gate::Kind::mux      ? Kind::mux
                                                          : Kind::table;
    return nodes_.add(kind, shape, inputs.data(), gate.input_count, detail);
  }

  Literal lay_source(Copy& copy, GateId id, NodeShape shape) {
    const CellId from = copy.mapped.graph.gates[id].cell;
    const netlist::Cell& cell = copy.mapped.module.cells[from];
    const int lowest = static_cast<int>(id - holder(copy, from, 0) / 2) * shape.width;
    if (cell.op == netlist::Op::read) return read_memory(copy, cell, lowest, shape);
    if (cell.op == netlist::Op::input) {
      if (copy.parent == nullptr) return nodes_.add(Kind::source, shape);
      const CellId given = copy.instance->inputs[cell.value];
      const bool is_shared = copy.parent->mapped.module.cells[given].bits == cell.bits;
      return field(*copy.parent, given, lowest + (is_shared ? 0 : copy.number * cell.bits),
                   shape.width);
    }
    const netlist::Instance& instance = copy.mapped.module.instances[cell.value];
    const netlist::Module& inner = *instance.module;
    const bool may_be_whole = inner.price && !inner.clocked && inner.outputs.size() == 1;
    if (const auto price = may_be_whole ? rules_.prices.find(inner.price->row) : std::nullopt) {
      lay_whole(copy, instance, *price);
      return copy.literals[id];
    }
    const int each = cell.bits / instance.copies;
    const auto from_child = [&](int bit, int width) {
      Copy*& child = copy.children[{cell.value, bit / each}];
      if (child == nullptr) child = &add_copy(instance.module, &copy, &instance, bit / each);
      return field(*child, inner.outputs[cell.port].cell, bit % each, width);
    };
    if (shape.width == 1 || each % 8 == 0) return from_child(lowest, shape.width);
    std::array<Literal, 8> bits{};
    for (int i = 0; i < 8; ++i) bits[i] = from_child(lowest + i, 1);
    return nodes_.byte_of(bits);
  }

  /// Its outputs are only a hash of its inputs, so a byte that two copies share can go to either.
  void lay_whole(Copy& copy, const netlist::Instance& instance, std::size_t price) {
    const netlist::Module& inner = *instance.module;
    const CellId result = instance.results.front();
    const int result_width = is_by_bit(copy, result) ? 1 : 8;
    const int each = copy.mapped.module.cells[result].bits / instance.copies;
    const std::uint8_t account = copy.accounts[instance.scope];
    const std::optional<std::size_t> row = rules_.technology.find(inner.price->row);
    const double gates = row ? rules_.technology.prices[*row].area[cost::kGates] : 0;
    std::vector<Literal> inputs;
    for (int number = 0, made = 0; number < instance.copies; ++number) {
      inputs.clear();
      for (std::size_t port = 0; port < inner.inputs.size(); ++port) {
        const CellId given = instance.inputs[port];
        const int bits = inner.cells[inner.inputs[port]].bits;
        const int width = is_by_bit(copy, given) ? 1 : 8;
        const int lowest = copy.mapped.module.cells[given].bits == bits ? 0 : number * bits;
        for (int bit = lowest / width * width; bit < lowest + bits; bit += width) {
          const Literal input = laid(copy, holder(copy, given, bit));
          if (input > cost::kOne) inputs.push_back(input);
        }
        inputs.push_back(cost::kZero);
      }
      nodes_.add(Kind::module, {account, 1, static_cast<float>(inner.price->units)}, inputs.data(),
                 inputs.size(), static_cast<std::uint32_t>(graph_.modules.size()));
      WholeModule whole{price, static_cast<float>(inner.price->depth), static_cast<float>(gates)};
      for (; made < (number + 1) * each; made += result_width, ++whole.outputs) {
        copy.literals[holder(copy, result, made) / 2] =
            nodes_.add(Kind::source, {account, result_width});
        graph_.nodes.back().has_early_inputs = false;
      }
      graph_.modules.push_back(whole);
    }
  }

  static std::uint64_t laid_words(const netlist::Memory& memory) {
    return memory.bits < kLeastDataBits ? memory.words : std::min(memory.words, kMostLaidWords);
  }

  static NodeShape word_shape(const Copy& copy, const netlist::Memory& memory) {
    return {copy.accounts[memory.scope], memory.bits % 8 == 0 ? 8 : 1,
            static_cast<float>(memory.words) / static_cast<float>(laid_words(memory))};
  }

  /// A tree of multiplexers, with the address's lowest bit at its leaves.
  Literal read_memory(Copy& copy, const netlist::Cell& read, int lowest, NodeShape wanted) {
    const netlist::Memory& memory = copy.mapped.module.memories[read.value];
    const NodeShape shape = word_shape(copy, memory);
    if (wanted.width > shape.width) {
      std::array<Literal, 8> bits{};
      for (int i = 0; i < 8; ++i) bits[i] = read_memory(copy, read, lowest + i, shape);
      return nodes_.byte_of(bits);
    }
    const auto fields = static_cast<std::size_t>(memory.bits / shape.width);
    std::vector<Literal>& words = copy.memories[read.value];
    if (words.empty()) {
      words.resize(laid_words(memory) * fields);
      for (Literal& each : words) each = nodes_.add(Kind::flip_flop, shape);
      if (!memory.write.empty()) open_memories_.emplace_back(&copy, read.value);
    }
    std::vector<Literal> level;
    for (auto at = static_cast<std::size_t>(lowest % memory.bits / shape.width); at < words.size();
         at += fields)
      level.push_back(words[at]);
    for (int bit = lowest / memory.bits * memory.address_bits(); level.size() > 1; ++bit) {
      const Literal select = field(copy, read.inputs[0], bit, 1);
      for (std::size_t i = 0; i < level.size(); i += 2) {
        level[i / 2] = i + 1 == level.size()
                           ? level[i]
                           : nodes_.add(Kind::mux, shape, {select, level[i + 1], level[i]});
      }
      level.resize((level.size() + 1) / 2);
    }
    return wanted.width == 8 ? level[0]
                             : nodes_.bit_of(level[0], static_cast<std::uint32_t>(lowest % 8));
  }

  void connect_memory() {
    const auto [copy, number] = open_memories_.back();
    open_memories_.pop_back();
    const netlist::Memory& memory = copy->mapped.module.memories[number];
    const NodeShape shape = word_shape(*copy, memory);
    std::vector<Literal> enables{field(*copy, memory.write[0], 0, 1)};
    for (int bit = 0; enables.size() < laid_words(memory); ++bit) {
      const Literal high = field(*copy, memory.write[1], bit, 1);
      for (std::size_t i = 0, known = enables.size(); i < known; ++i) {
        enables.push_back(nodes_.both({shape.account}, enables[i], high));
        enables[i] = nodes_.both({shape.account}, enables[i], high ^ 1);
      }
    }
    std::vector<Literal> data;
    for (int bit = 0; bit < memory.bits; bit += shape.width)
      data.push_back(field(*copy, memory.write[2], bit, shape.width));
    const bool is_gated = gates_clocks_ && netlist::has_gated_words(memory);
    const std::vector<Literal>& words = copy->memories[number];
    for (std::size_t at = 0; at < words.size(); ++at) {
      nodes_.connect(words[at], shape,
                     {data[at % data.size()], enables[at / data.size()], cost::kZero}, 0,
                     is_gated ? 1 : 0);
    }
  }

  void connect_flip_flop() {
    const auto [copy, id] = open_flip_flops_.back();
    open_flip_flops_.pop_back();
    const Gate& gate = copy->mapped.graph.gates[id];
    const std::uint64_t value = copy->mapped.module.cells[gate.cell].value;
    int lowest = 0;
    while (value != 0 && holder(*copy, gate.cell, lowest) / 2 != id) lowest += gate.width;
    std::array<Literal, 3> inputs{};
    for (std::size_t i = 0; i < inputs.size(); ++i) inputs[i] = laid(*copy, gate.inputs[i]);
    const std::size_t clock_gate =
        copy->mapped.gated[gate.cell] ? copy->serial << 8 | gate.region : 0;
    nodes_.connect(copy->literals[id], {copy->accounts[gate.scope], gate.width}, inputs,
                   static_cast<std::uint8_t>(lowest < 64 ? value >> lowest : 0), clock_gate);
  }

  const FlatteningRules& rules_;
  bool gates_clocks_;
  FlatGraph graph_;
  FlatBuilder nodes_{graph_};
  std::deque<Copy> copies_;
  Copy& top_;
  std::vector<std::pair<Copy*, GateId>> open_flip_flops_;
  std::vector<std::pair<Copy*, std::uint64_t>> open_memories_;
};

}  // namespace

FlatGraph flatten(const netlist::ModulePtr& top, const FlatteningRules& rules) {
  return Flattening(top, rules).lay_out();
}

}  // namespace aessim::energy
