#include "sim/run/workload.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "models/design/error.h"
#include "models/design/layout.h"
#include "models/traffic/sources.h"
#include "sim/capture/capture.h"
#include "sim/io/input_file.h"

namespace aessim {
namespace {

std::optional<double> size_of(const InputFile& file) {
  return file.size() ? std::optional(file.size()->real()) : std::nullopt;
}

Workload whole_file(const std::string& path, const Design& design) {
  auto file = std::make_shared<std::unique_ptr<InputFile>>(std::make_unique<InputFile>(path));
  // Threads are given their shares before they start, and a mode may start with the length.
  if (design.topology == Topology::multicore || design.cipher.traits().length_beside_iv) {
    if ((*file)->measure(design.cipher.longest_message()) > design.cipher.longest_message()) {
      throw InputError(fmt::format("{} is too long: {}.", path == "-" ? "standard input" : path,
                                   design.cipher.too_long_words()));
    }
  }
  return {[file](std::uint64_t number) -> std::optional<Message> {
            if (number > 0) return std::nullopt;
            const std::optional<Bytes> size = (*file)->size();
            return Message{std::move(*file), size};
          },
          size_of(**file), true};
}

Workload file_in_sectors(const std::string& path, Bytes sector) {
  auto file = std::make_shared<InputFile>(path);
  return {[file, sector](std::uint64_t /*number*/) -> std::optional<Message> {
            ByteString bytes(file->available(sector.count()));
            if (bytes.empty()) return std::nullopt;
            file->read(bytes.data(), bytes.size());
            return stored_message(std::move(bytes));
          },
          size_of(*file), false};
}

Workload captured_packets(const WorkloadSpec& spec) {
  auto capture = std::make_shared<std::optional<Capture>>(std::in_place, *spec.capture);
  return {[capture, &spec](std::uint64_t number) -> std::optional<Message> {
            if (number == spec.messages) return std::nullopt;
            std::optional<Bytes> length = (*capture)->next_length();
            if (!length && number == 0)
              throw InputError(fmt::format("{} holds no packets", *spec.capture));
            if (!length && spec.messages && !std::filesystem::is_regular_file(*spec.capture)) {
              throw InputError(
                  fmt::format("{} is a stream, which cannot be repeated to reach "
                              "workload.messages. Save it to a file.",
                              *spec.capture));
            }
            if (!length && spec.messages) length = capture->emplace(*spec.capture).next_length();
            if (!length) return std::nullopt;
            return seeded_message(spec.seed, number, *length);
          },
          std::nullopt, false};
}

Workload seeded_messages(const WorkloadSpec& spec) {
  double bytes = 0;
  double weights = 0;
  for (const WeightedSize& size : spec.sizes) {
    bytes += size.size.real() * static_cast<double>(size.weight);
    weights += static_cast<double>(size.weight);
  }
  const std::uint64_t messages = spec.messages.value_or(1);
  return {seeded_contents(spec), bytes / weights * static_cast<double>(messages), messages <= 1};
}

/// The run would find this out too, but only after simulating up to the limit.
void refuse_endless_run(const Design& design, double bytes) {
  const WorkloadSpec& workload = design.workload;
  double least = 0;
  if (design.topology != Topology::multicore) {
    const std::vector<Cycles> demand = lay_out_core(design).demand();
    least = std::max_element(demand.begin(), demand.end())->real() * bytes / kBlockBytes /
            design.hardware.lanes;
  }
  if (const auto messages = static_cast<double>(workload.messages.value_or(1));
      workload.bits_per_second && messages > 1) {
    const double bits_before_last =
        8 * (bytes / messages + workload.overhead.real()) * (messages - 1);
    least = std::max(least, bits_before_last / *workload.bits_per_second * design.clock.hertz());
  }
  if (least > kLongestRun.real()) {
    throw InputError(
        fmt::format("this run would last at least {:.2g} cycles, and the limit is 2^62 "
                    "(4.6e+18). Give it a smaller workload.",
                    least));
  }
}

Workload open_source(const Design& design) {
  const WorkloadSpec& spec = design.workload;
  if (spec.input && spec.sector) return file_in_sectors(*spec.input, *spec.sector);
  if (spec.input) return whole_file(*spec.input, design);
  return spec.capture ? captured_packets(spec) : seeded_messages(spec);
}

}  // namespace

Workload open_workload(const Design& design) {
  Workload workload = open_source(design);
  if (workload.bytes) refuse_endless_run(design, *workload.bytes);
  return workload;
}

}  // namespace aessim
