#include "sim/sweep/sweep.h"

#include <fmt/format.h>

#include <fstream>
#include <utility>

#include "sim/csv/csv.h"
#include "sim/sweep/interrupt.h"
#include "sim/sweep/journal.h"
#include "sim/sweep/output_place.h"
#include "sim/sweep/point.h"
#include "sim/terminal/terminal.h"

namespace aessim {
namespace {

/// A varied `name` needs no column of its own: it is a field.
bool has_own_column(const std::string& key) { return key != "name"; }

/// False for a file that is missing, or that ends before its header does.
bool holds_something(const std::string& path, const Cells& header) {
  const std::string line = csv_row(header);
  std::string start(line.size(), '\0');
  std::ifstream file(path, std::ios::binary);
  if (file.read(start.data(), static_cast<std::streamsize>(start.size()))) return true;
  start.resize(static_cast<std::size_t>(file.gcount()));
  return line.rfind(start, 0) != 0;
}

class LocalSweep {
 public:
  LocalSweep(const Grid& grid, const SweepRun& run)
      : grid_(grid),
        run_(run),
        sweep_(identify(grid)),
        header_(sweep_header(grid)),
        rows_(run.output) {}

  SweepTally run() {
    if (!is_stream(run_.output)) open_journal();
    {
      const InterruptGuard guard;
      say_what_is_kept_on_failure([this] { simulate_missing_points(); });
    }
    warnings_.print();
    SweepTally tally;
    say_what_is_kept_on_failure(
        [&] { tally = publish(header_, rows_, grid_.size(), run_.shard, run_.output); });
    if (journal_) journal_->discard();
    return tally;
  }

  bool finished_before() {
    if (holds_something(run_.output, header_)) read_rows(run_.output, keeper(run_.output));
    return rows_.size() == grid_.size();
  }

 private:
  /// Keeps the rows of an earlier run, having checked that they are this sweep's.
  TableReceiver keeper(const std::string& file) {
    const auto check_header = [this, file](const Cells& header) {
      if (header != header_) refuse_other_sweep(file);
    };
    const auto keep = [this, file](const SweepRow& row) {
      if (row.sweep != sweep_) refuse_other_sweep(file);
      if (!run_.shard.holds(row.point)) {
        throw InputError(
            fmt::format("{} holds point {}, which is not in shard {}/{}. Resume it with "
                        "the --shard that it had.",
                        file, row.point, run_.shard.index, run_.shard.count));
      }
      if (row.status() != "failed") rows_.put(row);
    };
    return {check_header, keep};
  }

  void open_journal() {
    Journal& journal = journal_.emplace(run_.output);
    if (!run_.resume) {
      if (journal.has_rows()) tell("starting afresh, without the points in " + journal.path());
      return journal.start(header_, 0, 0);
    }
    const std::uint64_t sound_bytes = read_sound_rows(journal.path(), keeper(journal.path()));
    const std::uint64_t journal_rows = rows_.size();
    try {
      if (holds_something(run_.output, header_)) read_rows(run_.output, keeper(run_.output));
    } catch (const InputError&) {
      // A journal shows that the run being resumed had set out to replace this file.
      if (sound_bytes == 0) throw;
    }
    journal.start(header_, sound_bytes, journal_rows);
    if (rows_.size() > 0) tell(fmt::format("resuming with {} of {} points", rows_.size(), share()));
  }

  void simulate_missing_points() {
    const std::uint64_t kept = rows_.size();
    if (kept == share()) return;
    warm_up(grid_.at(run_.shard.index));
    ProgressBar progress("points", static_cast<double>(share() - kept));
    std::uint64_t upcoming = run_.shard.index;
    const auto next = [&]() -> std::optional<std::uint64_t> {
      while (upcoming < grid_.size()) {
        const std::uint64_t point = std::exchange(upcoming, upcoming + run_.shard.count);
        if (!rows_.has(point)) return point;
      }
      return std::nullopt;
    };
    ProcessPool(run_.pool).run_as_finished(
        next, [&](std::uint64_t point) { return simulate_point(grid_.at(point)); },
        [&](std::uint64_t point, const TaskOutcome& outcome) {
          const SweepRow row = row_of(point, outcome);
          if (journal_) journal_->append(row);
          rows_.put(row);
          progress.update(static_cast<double>(rows_.size() - kept));
        });
  }

  SweepRow row_of(std::uint64_t number, const TaskOutcome& outcome) {
    const GridPoint point = grid_.at(number);
    const std::string name = point.base.name(point.values);
    Cells cells;
    for (const Override& value : point.values) {
      if (has_own_column(value.key)) cells.push_back(value_text(value.value));
    }
    if (outcome.end == TaskOutcome::End::returned) {
      const PointResult result = PointResult::decode(outcome.text);
      warnings_.add(result.warnings);
      for (const FieldValue& value : result.fields) cells.push_back(field_text(value));
      return SweepRow::close(std::move(cells), "ok", "", number, sweep_);
    }
    for (const Field& field : result_fields()) cells.push_back(field.name == "name" ? name : "");
    const char* const status = outcome.end == TaskOutcome::End::refused ? "invalid" : "failed";
    return SweepRow::close(std::move(cells), status, outcome.text, number, sweep_);
  }

  void say_what_is_kept_on_failure(const std::function<void()>& work) {
    try {
      work();
    } catch (const std::exception&) {
      if (journal_ && journal_->has_rows()) {
        tell(fmt::format("stopped with {} of {} points, which {} keeps. Add --resume to go on.",
                         rows_.size(), share(), journal_->path()));
      } else {
        journal_.reset();
      }
      throw;
    }
  }

  [[nodiscard]] std::uint64_t share() const { return run_.shard.share_of(grid_.size()); }

  const Grid& grid_;
  const SweepRun& run_;
  const SweepIdentity sweep_;
  const Cells header_;
  RowStore rows_;
  std::optional<Journal> journal_;
  PointWarnings warnings_;
};

}  // namespace

Cells sweep_header(const Grid& grid) {
  Cells header;
  for (const VariedKey& key : grid.keys()) {
    if (has_own_column(key.name())) header.push_back(key.name());
  }
  for (const Field& field : result_fields()) header.emplace_back(field.name);
  return closed_header(std::move(header));
}

SweepTally run_sweep(const Grid& grid, const SweepRun& run) { return LocalSweep(grid, run).run(); }

bool is_finished(const Grid& grid, const std::string& output) {
  const SweepRun run{output};
  return LocalSweep(grid, run).finished_before();
}

void refuse_other_sweep(const std::string& file) {
  throw InputError(fmt::format(
      "{} is from a different sweep: its configs, values, input files or aessim release were not "
      "these. Choose another --out, or leave out --resume to replace it.",
      file));
}

}  // namespace aessim
