#include "sim/characterize/measurements.h"

#include <fmt/format.h>

#include "models/design/error.h"
#include "sim/csv/csv.h"

namespace aessim {
namespace {

/// FNV-1a, over what decides a synthesis. Names and comments do not.
class Fingerprint {
 public:
  Fingerprint(const Flow& flow, const Specimen& specimen, std::string_view more = "") {
    add_text(flow.summary());
    add_text(more);
    for (const netlist::ModulePtr& top : specimen.tops) add_module(*top);
  }

  [[nodiscard]] std::string text() const { return fmt::format("h{:016x}", hash_); }

 private:
  template <typename... Numbers>
  void add(Numbers... numbers) {
    ((hash_ = (hash_ ^ static_cast<std::uint64_t>(numbers)) * 0x100000001b3), ...);
  }

  void add_text(std::string_view text) {
    for (const char letter : text) add(letter);
  }

  void add_module(const netlist::Module& module) {
    using netlist::Op;
    if (module.gates_clocks) add_text("gated");
    std::vector<std::size_t> ranks(module.cells.size());
    for (std::size_t id = 1; id < ranks.size(); ++id)
      ranks[id] = ranks[id - 1] + (module.live[id - 1] ? 1 : 0);
    const auto add_nets = [&](const netlist::CellIds& nets) {
      for (const netlist::CellId net : nets) add(ranks[net]);
    };
    for (std::size_t id = 0; id < ranks.size(); ++id) {
      if (!module.live[id]) continue;
      const netlist::Cell& cell = module.cells[id];
      add(cell.op, cell.bits, cell.port);
      add_nets(cell.inputs);
      if (!cell.is_wiring()) add_text(module.scopes[cell.scope].region);
      if (cell.op == Op::table) {
        for (const auto& entry : module.tables[cell.value].entries) add(entry.index, entry.value);
      } else if (cell.op == Op::read) {
        add(module.memories[cell.value].words);
        add_nets(module.memories[cell.value].write);
        if (module.memories[cell.value].kind == netlist::Memory::Kind::lut_ram) add_text("LUT RAM");
      } else if (cell.op != Op::result) {
        add(cell.value);
      }
    }
    for (const netlist::Instance& instance : module.instances) {
      if (!module.is_live(instance)) continue;
      add_nets(instance.inputs);
      add_module(*instance.module);
    }
    for (const netlist::Output& output : module.outputs) add(ranks[output.cell]);
  }

  std::uint64_t hash_ = 0xcbf29ce484222325;
};

std::string figure_text(const std::optional<double>& figure) {
  return figure ? fmt::format("{:.6g}", *figure) : "";
}

}  // namespace

std::string specimen_fingerprint(const Flow& flow, const Specimen& specimen,
                                 std::string_view more) {
  return Fingerprint(flow, specimen, more).text();
}

void Measurements::read(const std::filesystem::path& file) {
  std::error_code error;
  if (!std::filesystem::exists(file, error)) return;
  const CsvTable table = read_csv(file.string(), {"technology", "specimen", "fingerprint"});
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const auto text = [&](const char* heading) {
      return std::string(table.text(row, table.column(heading)));
    };
    Row& stored = rows_[{text("technology"), text("specimen")}];
    stored.fingerprint = text("fingerprint");
    for (std::size_t i = 0; i < cost::kResources.size(); ++i) {
      stored.measured.area[i] = table.number(row, table.column(cost::kResources[i].name));
    }
    stored.measured.period_ns = table.number(row, table.column("period_ns"));
  }
}

std::string Measurements::text() const {
  std::vector<std::string> cells{"technology", "specimen"};
  for (const cost::Resource& resource : cost::kResources) cells.emplace_back(resource.name);
  cells.insert(cells.end(), {"period_ns", "fingerprint"});
  std::string text = csv_row(cells);
  for (const auto& [names, row] : rows_) {
    cells = {names.first, names.second};
    for (const std::optional<double>& amount : row.measured.area)
      cells.push_back(figure_text(amount));
    cells.insert(cells.end(), {figure_text(row.measured.period_ns), row.fingerprint});
    text += csv_row(cells);
  }
  return text;
}

const Measurement* Measurements::find(const Flow& flow, const Specimen& specimen) const {
  const auto found = rows_.find({std::string(flow.technology), specimen.name});
  if (found == rows_.end() || found->second.fingerprint != Fingerprint(flow, specimen).text())
    return nullptr;
  return &found->second.measured;
}

const Measurement& Measurements::at(const Flow& flow, const Specimen& specimen) const {
  if (const Measurement* measured = find(flow, specimen)) return *measured;
  throw InputError(
      fmt::format("{} has not been synthesised for {} since its netlist or the flow changed. "
                  "Run aessim characterize",
                  specimen.name, flow.technology));
}

void Measurements::measure(const Flow& flow, const Specimen& specimen) {
  Measurement sum = synthesize(flow, *specimen.tops.front());
  for (auto top = specimen.tops.begin() + 1; top != specimen.tops.end(); ++top) {
    const Measurement more = synthesize(flow, **top);
    for (std::size_t i = 0; i < sum.area.size(); ++i) {
      if (std::optional<double>& amount = sum.area[i]) *amount += more.area[i].value_or(0);
    }
    sum.period_ns =
        sum.period_ns && more.period_ns ? std::max(sum.period_ns, more.period_ns) : std::nullopt;
  }
  // Rounded as the file rounds, so that fresh and stored results fit to the same table.
  const auto round = [](std::optional<double>& figure) {
    if (figure) figure = std::stod(figure_text(figure));
  };
  for (std::optional<double>& amount : sum.area) round(amount);
  round(sum.period_ns);
  rows_[{std::string(flow.technology), specimen.name}] = {Fingerprint(flow, specimen).text(), sum};
}

}  // namespace aessim
