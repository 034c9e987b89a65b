#include "models/netlist/loops.h"

#include <algorithm>
#include <stdexcept>

namespace aessim::netlist {
namespace {

class PathTracer {
 public:
  explicit PathTracer(const Module& module)
      : module_(module),
        words_(module.inputs.size() / 64 + 1),
        reached_from_(words_ * module.cells.size()),
        marks_(module.cells.size(), Mark::unseen) {}

  /// Cells mostly read earlier ones, so visiting them in order keeps this shallow.
  void visit(CellId id) {
    if (marks_[id] == Mark::traced) return;
    if (marks_[id] == Mark::on_path) report_loop(id);
    const Cell& cell = module_.cells[id];
    if (cell.op == Op::wire && cell.inputs.empty()) {
      throw std::logic_error(module_.name + " never drives " + cell.name);
    }
    std::uint64_t* own = &reached_from_[words_ * id];
    if (cell.op == Op::input) own[cell.value / 64] |= std::uint64_t{1} << cell.value % 64;
    marks_[id] = Mark::on_path;
    path_.push_back(id);
    for (const CellId input : cell.inputs) {
      if (cell.op == Op::reg) break;
      visit(input);
      for (std::size_t i = 0; i < words_; ++i) own[i] |= reached_from_[words_ * input + i];
    }
    path_.pop_back();
    marks_[id] = Mark::traced;
  }

  [[nodiscard]] bool follows(CellId cell, std::size_t input) const {
    return (reached_from_[words_ * cell + input / 64] >> input % 64 & 1) != 0;
  }

 private:
  enum class Mark : std::uint8_t { unseen, on_path, traced };

  [[noreturn]] void report_loop(CellId start) const {
    std::string names;
    for (auto id = std::find(path_.begin(), path_.end(), start); id != path_.end(); ++id) {
      const std::string& name = module_.cells[*id].name;
      if (!name.empty()) names += (names.empty() ? "" : ", which reads ") + name;
    }
    throw std::logic_error(module_.name + " has a combinational loop through " + names);
  }

  const Module& module_;
  std::size_t words_;
  /// For each cell, a bit for each input.
  std::vector<std::uint64_t> reached_from_;
  std::vector<Mark> marks_;
  std::vector<CellId> path_;
};

}  // namespace

void trace_combinational_paths(Module& module) {
  PathTracer tracer(module);
  for (CellId id = 0; id < module.cells.size(); ++id) {
    if (module.live[id]) tracer.visit(id);
  }
  for (Output& output : module.outputs) {
    for (std::size_t input = 0; input < module.inputs.size(); ++input) {
      if (tracer.follows(output.cell, input)) output.follows.push_back(input);
    }
  }
}

}  // namespace aessim::netlist
