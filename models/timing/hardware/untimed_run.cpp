#include "models/timing/hardware/untimed_run.h"

namespace aessim {

RunStatistics run_untimed(const LaneRun& run) {
  constexpr std::size_t kGroupBlocks = 1024;
  constexpr std::uint64_t kGroupsBetweenReports = 1024;
  const Job& job = run.job;
  RunStatistics totals;
  Session session(job.cipher, run.datapath, job.output, totals);
  NumberedKeySlots slots(run.design.key_schedule.slots);
  Writeback writeback(run.carrier);
  const auto lanes = static_cast<std::size_t>(run.design.hardware.lanes);
  std::size_t lane = 0;
  std::uint64_t groups = 0;

  while (std::optional<Message> message = job.messages.next()) {
    if (session.skip_if_empty(*message)) continue;
    const std::uint64_t key = message->key_number;
    const NumberedKeySlots::Slot* slot = slots.find(key);
    const bool new_key = slot == nullptr;
    if (new_key) slot = &slots.store(key, session.expand_key(key));
    std::unique_ptr<ModeStream> stream = session.open(std::move(*message), slot->derived, new_key);
    for (bool more = true; more;) {
      Batch& batch = writeback.spare_batch();
      stream->prepare(batch.group, kGroupBlocks);
      batch.lane = std::exchange(lane, lane + 1 == lanes ? 0 : lane + 1);
      writeback.add(batch, *stream);
      more = !stream->exhausted();
      if (more && stream->groups_overlapped() != ModeStream::kAllGroups) writeback.flush();
      if (++groups % kGroupsBetweenReports == 0 && job.progress) job.progress(totals.bytes);
    }
    writeback.finish(std::move(stream));
  }
  writeback.flush();
  return totals;
}

}  // namespace aessim
