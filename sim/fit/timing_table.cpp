#include "sim/fit/timing_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "models/design/error.h"
#include "sim/csv/csv.h"
#include "sim/csv/csv_number.h"
#include "sim/fit/headings.h"
#include "sim/fit/quantile.h"
#include "sim/table/row_selection.h"

namespace aessim {
namespace {

struct MeasureRule {
  Measure measure;
  std::string_view name;
  std::string_view headings;
  double least;
  double most;
  std::string_view wanted;
};

constexpr MeasureRule kSizeRule{Measure::size,
                                "size",
                                "'bytes' or 'size (KiB)'",
                                1,
                                0x1p40,
                                "a size from 1 B to 1024 GiB, such as 4096, 4 KiB or 4 KB"};
constexpr MeasureRule kThreadsRule{Measure::threads, "threads",
                                   "'threads'",      1,
                                   kMostThreads,     "a whole number of threads, from 1 to 4096"};
constexpr MeasureRule kTimeRule{
    Measure::time, "time", "'seconds' or 'time (ms)'",
    1e-10,         1e6,    "a time from 0.1 ns to a million seconds, in ns, us, ms, s or cycles"};

std::optional<std::size_t> column_naming(const CsvTable& table, Measure measure,
                                         const std::string& remedy) {
  std::optional<std::size_t> found;
  for (std::size_t column = 0; column < table.header().size(); ++column) {
    if (!heading_names(table.header()[column], measure)) continue;
    if (found) {
      throw InputError(fmt::format("{}: both '{}' and '{}' could be meant; {}", table.name(),
                                   table.header()[*found], table.header()[column], remedy));
    }
    found = column;
  }
  return found;
}

/// A column of numbers, whose unit is in each cell or in the heading.
class MeasureColumn {
 public:
  MeasureColumn(const CsvTable& table, const MeasureRule& rule,
                const std::optional<std::string>& heading, Frequency clock)
      : table_(table), rule_(rule), clock_(clock) {
    const std::string remedy = fmt::format("name the column with --{}-column", rule.name);
    const auto found =
        heading ? table.column(*heading) : column_naming(table, rule.measure, remedy);
    if (!found) {
      std::string header = csv_row(table.header());
      header.pop_back();
      throw InputError(fmt::format("{}: no {} column in the header '{}'; head it {}, or {}",
                                   table.name(), rule.name, header, rule.headings, remedy));
    }
    column_ = *found;
    unit_ = heading_unit(table.header()[column_], rule.measure, clock);
    if (!unit_ && rule.measure != Measure::time) unit_ = 1;
  }

  [[nodiscard]] std::size_t column() const { return column_; }

  void assume_time_unit(const std::string& unit) {
    const std::optional<double> value = unit_value(unit, rule_.measure, clock_);
    if (!value) throw InputError("--time-unit " + unit + ": write ns, us, ms, s or cycles");
    if (unit_ && unit_ != value) {
      throw InputError(fmt::format("--time-unit {} contradicts the heading '{}' in {}", unit,
                                   table_.header()[column_], table_.name()));
    }
    unit_ = value;
  }

  /// In bytes, threads or seconds.
  [[nodiscard]] double at(std::size_t row) const {
    const std::string cell = table_.plain(row, column_);
    const NumberReadings readings = number_readings(cell);
    const auto number = plain_number(readings.with_point.value_or(""));
    if (!number) refuse(row);
    if (readings.unit.empty() && !unit_) {
      throw InputError(fmt::format(
          "{}: '{}' has no unit; head the column like 'time (ms)', or give --time-unit ms",
          table_.where(row, column_), table_.text(row, column_)));
    }
    const auto unit =
        readings.unit.empty() ? unit_ : unit_value(readings.unit, rule_.measure, clock_);
    const double value = *number * unit.value_or(0);
    const bool fractional = unit == 1.0 && rule_.least == 1 && value != std::floor(value);
    if (value < rule_.least || value > rule_.most || fractional) refuse(row);
    return value;
  }

 private:
  [[noreturn]] void refuse(std::size_t row) const {
    throw InputError(fmt::format("{}: '{}' is not {}", table_.where(row, column_),
                                 table_.text(row, column_), rule_.wanted));
  }

  const CsvTable& table_;
  const MeasureRule& rule_;
  Frequency clock_;
  std::size_t column_ = 0;
  std::optional<double> unit_;
};

Direction direction_in(const CsvTable& table, std::size_t row, std::size_t column) {
  const std::string word = column_key(table.text(row, column));
  for (const Direction direction : {Direction::encrypt, Direction::decrypt}) {
    const std::string noun = std::string(name_of(direction)) + "ion";
    if (!word.empty() && noun.rfind(word, 0) == 0) return direction;
  }
  throw InputError(fmt::format("{}: '{}' is neither encrypt nor decrypt", table.where(row, column),
                               table.text(row, column)));
}

using RunKey = std::tuple<Direction, Bytes, int>;
using RowsByRun = std::map<RunKey, std::vector<std::size_t>>;

/// Whether rows that would be taken as repeats of one run have different labels in this column.
bool labels_repeats(const CsvTable& table, const RowsByRun& runs, std::size_t column) {
  for (const auto& run : runs) {
    const std::string_view first = table.text(run.second.front(), column);
    const NumberReadings readings = number_readings(first);
    if (readings.unit.empty() && (readings.with_point || readings.with_comma)) continue;
    for (const std::size_t row : run.second) {
      if (column_key(table.text(row, column)) != column_key(first)) return true;
    }
  }
  return false;
}

}  // namespace

CsvTable read_timing_csv(const std::string& path) {
  return read_csv(path, {"bytes", "size", "threads", "time", "seconds", "milliseconds", "ms"});
}

TimingTable read_timings(const CsvTable& table, const Design& base, const TableChoices& choices) {
  const MeasureColumn sizes(table, kSizeRule, choices.size_column, base.clock);
  const MeasureColumn threads(table, kThreadsRule, choices.threads_column, base.clock);
  MeasureColumn times(table, kTimeRule, choices.time_column, base.clock);
  if (choices.time_unit) times.assume_time_unit(*choices.time_unit);
  const auto directions = column_naming(table, Measure::direction, "rename one of them");

  RowsByRun runs;
  for (const std::size_t row : select_rows(table, choices.where)) {
    const auto count = static_cast<int>(threads.at(row));
    if (base.multicore.partition == Partition::stages && count > 4) {
      throw InputError(table.where(row, threads.column()) + ": a ring has at most 4 threads");
    }
    const Bytes size{static_cast<std::uint64_t>(std::llround(sizes.at(row)))};
    runs[{directions ? direction_in(table, row, *directions) : base.cipher.direction, size, count}]
        .push_back(row);
    if (runs.size() > kMostTimings) {
      throw InputError(fmt::format("{}: more than {} different runs; choose some with --where",
                                   table.name(), kMostTimings));
    }
  }

  TimingTable result;
  for (const auto& [run, rows] : runs) {
    std::vector<double> repeats;
    for (const std::size_t row : rows) repeats.push_back(times.at(row));
    const auto [direction, size, count] = run;
    result.timings.push_back(timing_of(base, size, count, direction, median(repeats)));
  }
  for (std::size_t column = 0; column < table.header().size(); ++column) {
    const bool read = column == sizes.column() || column == times.column() || column == directions;
    if (read || !labels_repeats(table, runs, column)) continue;
    result.warnings.push_back(fmt::format(
        "rows that differ in '{0}' ({1}) are taken as repeats of one run; if they are not, choose "
        "some with --where '{0}=VALUE'",
        table.header()[column], sample_of_values(table, column)));
  }
  return result;
}

}  // namespace aessim
