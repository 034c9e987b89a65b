#include "models/netlist/verilog_expression.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "models/netlist/clock_gates.h"

namespace aessim::netlist {

std::string verilog_range(int bits) { return bits == 1 ? "" : fmt::format("[{}:0] ", bits - 1); }

std::string verilog_number(int bits, std::uint64_t value) {
  if (bits == 1) return fmt::format("1'b{}", value);
  if (bits % 8 != 0 || (bits > 8 && value == 0)) return fmt::format("{}'d{}", bits, value);
  return fmt::format("{}'h{:0{}x}", bits, value, std::min(bits / 4, 8));
}

bool Expressions::is_inline(CellId id, Op op) const {
  return module_.cells[id].op == op && module_.cells[id].name.empty();
}

std::string Expressions::use(CellId id) {
  const Cell& cell = module_.cells[id];
  return cell.name.empty() ? definition(id) : run(id, 0, cell.bits);
}

std::string Expressions::term(CellId id, Op alike) {
  const Cell& cell = module_.cells[id];
  const bool negates = cell.op == Op::invert && !is_inline(cell.inputs[0], Op::equal);
  const bool simple = !cell.name.empty() || negates || cell.op == alike ||
                      cell.op == Op::constant || cell.op == Op::slice || cell.op == Op::concat;
  return simple ? use(id) : "(" + use(id) + ")";
}

std::string Expressions::run(CellId id, int lowest, int count) {
  if (const Cell& cell = module_.cells[id]; cell.op == Op::constant) {
    return verilog_number(count, lowest < 64 ? cell.value >> lowest & low_mask(count) : 0);
  }
  std::vector<bool>& read = read_[id];
  read.resize(static_cast<std::size_t>(module_.cells[id].bits));
  std::fill_n(read.begin() + lowest, count, true);
  return run_text(id, lowest, count);
}

std::string Expressions::run_text(CellId id, int lowest, int count) const {
  const Cell& cell = module_.cells[id];
  if (count == cell.bits) return cell.name;
  if (count == 1) return fmt::format("{}[{}]", cell.name, lowest);
  return fmt::format("{}[{}:{}]", cell.name, lowest + count - 1, lowest);
}

std::vector<std::string> Expressions::unread(CellId id) const {
  const auto found = read_.find(id);
  if (found == read_.end()) return {module_.cells[id].name};
  const std::vector<bool>& read = found->second;
  std::vector<std::string> runs;
  for (auto from = std::find(read.begin(), read.end(), false); from != read.end();) {
    const auto to = std::find(from, read.end(), true);
    runs.push_back(
        run_text(id, static_cast<int>(from - read.begin()), static_cast<int>(to - from)));
    from = std::find(to, read.end(), false);
  }
  return runs;
}

std::string Expressions::joined(const Cell& cell) {
  const CellIds& parts = cell.inputs;
  if (std::equal(parts.begin() + 1, parts.end(), parts.begin())) {
    return fmt::format("{{{}{{{}}}}}", parts.size(), use(parts.front()));
  }
  std::vector<std::string> texts;
  texts.reserve(parts.size());
  for (const CellId part : parts) texts.push_back(use(part));
  return fmt::format("{{{}}}", fmt::join(texts, ", "));
}

/// A table as comparisons. In a module with registers, Yosys would take a `case` for a ROM, and
/// copy the register that indexes it to its output.
std::string Expressions::compared(const Cell& cell) {
  const Table& table = module_.tables[cell.value];
  const int index_bits = module_.cells[cell.inputs[0]].bits;
  const std::string index = term(cell.inputs[0]);
  std::vector<std::string> tests;
  for (const Table::Entry& entry : table.entries) {
    const std::string value = verilog_number(index_bits, entry.index);
    tests.push_back(
        cell.bits > 1
            ? fmt::format("{} == {} ? {}", index, value, verilog_number(cell.bits, entry.value))
            : fmt::format("{} {}= {}", index, entry.value != 0 ? '=' : '!', value));
  }
  if (cell.bits > 1) tests.push_back(verilog_number(cell.bits, table.otherwise));
  return fmt::format("{}", fmt::join(tests, cell.bits > 1          ? " : "
                                            : table.otherwise == 0 ? " || "
                                                                   : " && "));
}

std::string Expressions::definition(CellId id) {
  const Cell& cell = module_.cells[id];
  const bool flag = cell.bits == 1;
  const auto infix = [&](const Cell& of, const char* sign, Op alike = Op::constant) {
    return fmt::format("{} {} {}", term(of.inputs[0], alike), sign, term(of.inputs[1], alike));
  };
  switch (cell.op) {
    case Op::wire:
      return use(cell.inputs[0]);
    case Op::slice:
      return run(cell.inputs[0], static_cast<int>(cell.value), cell.bits);
    case Op::concat:
      return joined(cell);
    case Op::invert:
      if (is_inline(cell.inputs[0], Op::equal)) return infix(module_.cells[cell.inputs[0]], "!=");
      return (flag ? "!" : "~") + term(cell.inputs[0]);
    case Op::bit_and:
      return infix(cell, flag ? "&&" : "&", cell.op);
    case Op::bit_or:
      return infix(cell, flag ? "||" : "|", cell.op);
    case Op::bit_xor:
      return fmt::format("{} ^ {}", term(cell.inputs[0], cell.op), term(cell.inputs[1]));
    case Op::mux:
      return fmt::format("{} ? {} : {}", term(cell.inputs[0]), term(cell.inputs[1]),
                         term(cell.inputs[2], cell.op));
    case Op::equal:
      return infix(cell, "==");
    case Op::add: {
      const std::uint64_t back = -module_.cells[cell.inputs[1]].value & low_mask(cell.bits);
      if (back >= module_.cells[cell.inputs[1]].value) return infix(cell, "+");
      return fmt::format("{} - {}", term(cell.inputs[0]), verilog_number(cell.bits, back));
    }
    case Op::table:
      if (module_.clocked) return compared(cell);
      return fmt::format("{}_at({})", cell.name, use(cell.inputs[0]));
    case Op::read: {
      const Memory& memory = module_.memories[cell.value];
      const int bits = memory.address_bits();
      std::vector<std::string> words;
      for (int port = cell.bits / memory.bits; port-- > 0;) {
        const std::string address = run(cell.inputs[0], port * bits, bits);
        words.push_back(
            gates_clocks_ && has_gated_words(memory)
                ? fmt::format("{0}[{1} * {2} +: {2}]", memory.name, address, memory.bits)
                : fmt::format("{}[{}]", memory.name, address));
      }
      return words.size() == 1 ? words.front() : fmt::format("{{{}}}", fmt::join(words, ", "));
    }
    default:
      return verilog_number(cell.bits, cell.value);
  }
}

}  // namespace aessim::netlist
