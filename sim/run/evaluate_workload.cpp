#include "sim/run/evaluate_workload.h"

#include "models/timing/evaluate.h"
#include "sim/run/workload.h"

namespace aessim {

RunStatistics evaluate_workload(const Design& design, Tag tag,
                                const std::function<void()>& checkpoint) {
  // A tag that was given is always checked.
  const bool tagged =
      design.cipher.traits().authenticated && (tag == Tag::wanted || design.cipher.tag);
  const Workload workload = open_workload(design);
  // Only a run of one message has a tag, and a capture that plays once may turn out to be that.
  const bool one_message =
      workload.one_message || (design.workload.capture && !design.workload.messages);

  // Empty messages take no cycles, so a run of them reports no progress of its own.
  constexpr std::uint64_t kMessagesBetweenCheckpoints = 4096;
  Traffic traffic(design.workload, design.clock, [&](std::uint64_t number) {
    if (checkpoint && (number + 1) % kMessagesBetweenCheckpoints == 0) checkpoint();
    return workload.contents(number);
  });
  Job job{design.cipher, traffic};
  if (checkpoint) job.progress = [&](Bytes /*done*/) { checkpoint(); };
  return evaluate(design, job, tagged && one_message ? Payload::processed : Payload::skipped);
}

}  // namespace aessim
