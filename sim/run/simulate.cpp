#include "sim/run/simulate.h"

#include <fmt/format.h>

#include <algorithm>

#include "models/design/error.h"
#include "models/design/layout.h"
#include "models/topologies/machine.h"
#include "sim/io/output_file.h"
#include "sim/run/workload.h"
#include "sim/terminal/terminal.h"

namespace aessim {
namespace {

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

}  // namespace

RunStatistics simulate(const Design& design, const RunOptions& options) {
  Workload workload = open_workload(design);
  if (workload.bytes) refuse_endless_run(design, *workload.bytes);

  std::optional<OutputFile> output;
  if (options.output) {
    // Messages finish out of turn, and plaintext must not be seen before its tag is accepted.
    const bool in_order = workload.one_message && !design.cipher.tag;
    output.emplace(*options.output,
                   in_order ? OutputFile::Delivery::as_written : OutputFile::Delivery::at_commit);
  }

  Traffic traffic(design.workload, design.clock, std::move(workload.contents));
  Job job{design.cipher, traffic, output ? &*output : nullptr, options.probe};
  constexpr double kMebibyte = 1 << 20;
  ProgressBar bar("MiB",
                  workload.bytes ? std::optional(*workload.bytes / kMebibyte) : std::nullopt);
  if (options.show_progress)
    job.progress = [&](Bytes done) { bar.update(done.real() / kMebibyte); };

  const std::unique_ptr<Machine> machine = build_machine("design", design, options.engine);
  RunStatistics run;
  run_as_thread([&] { run = machine->run(job); });
  if (output && !run.tag_rejected) output->commit();
  return run;
}

}  // namespace aessim
