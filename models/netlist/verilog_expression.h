#pragma once

#include <map>
#include <string>
#include <vector>

#include "models/netlist/module.h"

namespace aessim::netlist {

/// "[7:0] ", or nothing for one bit.
std::string verilog_range(int bits);
std::string verilog_number(int bits, std::uint64_t value);

/// Writes the nets of one module as Verilog expressions, and notes which bits they read.
class Expressions {
 public:
  /// Every live cell that cannot stand inside another's expression has a name, and no two are
  /// alike.
  Expressions(const Module& module, bool gates_clocks)
      : module_(module), gates_clocks_(gates_clocks) {}

  /// Its name if it has one, and otherwise what it computes.
  std::string use(CellId id);
  std::string definition(CellId id);
  /// The runs of a named net that no expression has read.
  [[nodiscard]] std::vector<std::string> unread(CellId id) const;

 private:
  [[nodiscard]] bool is_inline(CellId id, Op op) const;
  /// `use`, in brackets unless it is a simple term, or a chain of `alike`.
  std::string term(CellId id, Op alike = Op::constant);
  std::string run(CellId id, int lowest, int count);
  [[nodiscard]] std::string run_text(CellId id, int lowest, int count) const;
  std::string joined(const Cell& cell);
  std::string compared(const Cell& cell);

  const Module& module_;
  bool gates_clocks_;
  std::map<CellId, std::vector<bool>> read_;
};

}  // namespace aessim::netlist
