#include "sim/flows/synth/run_folder.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>

#include "models/design/error.h"
#include "sim/flows/synth/vivado.h"
#include "sim/support/io/own_files.h"

namespace aessim {
namespace {

constexpr const char* kRecordFile = "measured.json";

/// What is kept of a run, beside its record.
std::vector<std::string> run_files(const Flow& flow, const RtlSource& source) {
  std::vector<std::string> names{std::string(source.file), kNetlistFile, "yosys.log"};
  if (flow.timer == Flow::Timer::opensta)
    names.insert(names.end(), {kCellVerilogFile, kLibertyFile, "yosys-abc.log", "sta.log"});
  if (flow.timer == Flow::Timer::nextpnr)
    names.push_back(fmt::format("{}.log", router_of(flow).program));
  return names;
}

nlohmann::ordered_json stored_figure(const std::optional<double>& figure) {
  return figure ? nlohmann::ordered_json(*figure) : nlohmann::ordered_json();
}

}  // namespace

RunFolder::RunFolder(std::filesystem::path path, Monitor& monitor)
    : path_(std::move(path)), monitor_(monitor) {
  make_folder(path_);
  lock_ = open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock_ < 0) {
    throw InputError(
        fmt::format("cannot open the folder '{}': {}", path_.string(), std::strerror(errno)));
  }
  // A file system that has no locks goes without.
  if (flock(lock_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return;
  monitor.note(fmt::format("waiting for another synthesis in {}", path_.string()));
  while (flock(lock_, LOCK_EX) != 0 && errno == EINTR) {
  }
}

RunFolder::~RunFolder() { close(lock_); }

std::optional<Measurement> RunFolder::finished(const std::string& fingerprint) const {
  try {
    const auto stored = nlohmann::json::parse(std::ifstream(path_ / kRecordFile));
    if (stored.at("fingerprint") != fingerprint) return std::nullopt;
    const auto figure = [&](std::string_view name) {
      const nlohmann::json& value = stored.at(std::string(name));
      return value.is_null() ? std::nullopt : std::optional(value.get<double>());
    };
    Measurement measured;
    for (std::size_t i = 0; i < cost::kResources.size(); ++i)
      measured.area[i] = figure(cost::kResources[i].name);
    measured.period_ns = figure("period_ns");
    measured.logic_cells = figure("logic_cells");
    return measured;
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

void RunFolder::check(const Flow& flow, const RtlSource& source, bool has_vivado_script) const {
  for (const std::string& name : run_files(flow, source)) check_own_file(path_ / name);
  check_own_file(path_ / kRecordFile);
  if (has_vivado_script) check_own_file(path_ / kVivadoScript);
}

void RunFolder::clear() const {
  for (const char* name : {kRecordFile, kVivadoScript, kDesignFile, kElaboratedFile, kNetlistFile,
                           kCellVerilogFile, kLibertyFile, "yosys.log", "yosys-abc.log", "sta.log",
                           "nextpnr-ice40.log", "nextpnr-ecp5.log", "yowasp-nextpnr-ecp5.log"})
    remove_own_file(path_ / name);
}

Measurement RunFolder::measure(const Flow& flow, const RtlSource& source,
                               const std::string& fingerprint) const {
  const auto has_netlist = [&](const char* name) { return exists(path_ / name); };
  const std::optional<Measurement> earlier = finished(fingerprint);
  if (earlier && has_netlist(kNetlistFile) &&
      (flow.timer != Flow::Timer::opensta || has_netlist(kLibertyFile))) {
    monitor_.note("reusing the finished synthesis in " + path_.string());
    return *earlier;
  }
  const auto start = std::chrono::steady_clock::now();
  const Workspace work(monitor_, fmt::format("for {}, into {}", flow.technology, path_.string()));
  const auto keep_files = [&] {
    clear();
    for (const std::string& name : run_files(flow, source)) {
      if (exists(work.path_of(name))) write_own_file(path_ / name, work.read(name));
    }
  };
  Measurement measured;
  try {
    measured = synthesize(flow, source, work);
  } catch (const InputError& error) {
    keep_files();
    throw InputError(fmt::format("{}\nThe logs are in {}.", error.what(), path_.string()));
  }
  keep_files();
  nlohmann::ordered_json stored{{"fingerprint", fingerprint}};
  for (std::size_t i = 0; i < cost::kResources.size(); ++i)
    stored[std::string(cost::kResources[i].name)] = stored_figure(measured.area[i]);
  stored["period_ns"] = stored_figure(measured.period_ns);
  stored["logic_cells"] = stored_figure(measured.logic_cells);
  write_own_file(path_ / kRecordFile, stored.dump(2) + "\n");
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  monitor_.note(fmt::format("synthesised in {:.0f} s", taken.count()));
  return measured;
}

}  // namespace aessim
