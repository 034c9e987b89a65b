#include "sim/run/evaluate_workload.h"

#include "models/timing/evaluate.h"
#include "sim/run/workload.h"

namespace aessim {

RunStatistics evaluate_workload(const Design& design, Tag tag,
                                const std::function<void()>& checkpoint) {
  // A tag that was given is always checked.
  const bool tagged =
      design.cipher.traits().authenticated && (tag == Tag::wanted || design.cipher.tag);
  const Workload workload = open_workload(design, checkpoint);
  // Only a run of one message has a tag.
  const Payload payload = tagged && workload.one_message ? Payload::processed : Payload::skipped;
  return run_workload(
      design, workload, [&](const Job& job) { return evaluate(design, job, payload); }, checkpoint);
}

}  // namespace aessim
