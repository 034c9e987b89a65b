#include "models/timing/multicore/thread_run.h"

#include "models/keys/key_slots.h"
#include "models/modes/session.h"
#include "models/timing/multicore/result_times.h"
#include "models/timing/multicore/thread_statistics.h"

namespace aessim {
namespace {

constexpr std::uint64_t kStepsBetweenReports = 1 << 16;
/// Without data a group holds nothing, so its size only sets how often progress is told.
constexpr std::size_t kCountedGroupBlocks = 1 << 16;

class ThreadRun {
 public:
  ThreadRun(const Design& design, const Job& job, ThreadWorkers* workers)
      : design_(design),
        job_(job),
        workers_(workers),
        session_(job.cipher, workers != nullptr ? &workers->datapath() : nullptr, job.output,
                 statistics_),
        slots_(design.key_schedule.slots),
        timing_(design),
        alone_(on_one_thread(design)) {
    if (!design.multicore.pool) return;
    pool_.emplace(design, &results_, job.flow, [workers](const Stretch& stretch) {
      if (workers != nullptr) workers->pass(stretch);
    });
  }

  RunStatistics run() {
    while (std::optional<Message> message = job_.messages.next()) serve(std::move(*message));
    summarise_threads(design_, pool_ ? pool_->finish() : timing_.so_far(), alone_.use().elapsed,
                      statistics_);
    results_.report(statistics_);
    return statistics_;
  }

 private:
  void serve(Message message) {
    const Bytes size = message.size.value();
    const bool skipped = session_.skip_if_empty(message);
    const NumberedKeySlots::Slot* slot = skipped ? nullptr : slots_.find(message.key_number);
    const bool new_key = !skipped && slot == nullptr;
    if (new_key) {
      ++statistics_.key_misses;
      slot = &slots_.store(message.key_number, session_.expand_key(message.key_number));
    }
    const Placement placement = place(message, new_key, skipped);
    alone_.place(size, new_key, Cycles{0});
    count_steps(1);
    if (skipped) return;

    if (workers_ != nullptr) workers_->begin_message(statistics_.messages, size, placement);
    process(*session_.open(std::move(message), slot->derived, new_key), placement);
    if (workers_ != nullptr) workers_->end_message(placement);
  }

  Placement place(const Message& message, bool new_key, bool skipped) {
    const Bytes size = message.size.value();
    if (pool_) return pool_->place(size, message.key_number, new_key, message.arrival);
    const Placement placement = timing_.place(size, new_key, message.arrival);
    results_.add(placement, message.arrival, job_.cipher.data_blocks(size) > 0);
    if (job_.flow != nullptr) {
      if (!skipped) job_.flow->entered(whole_cycles(placement.own_start), size);
      job_.flow->finished(whole_cycles(placement.end));
    }
    return placement;
  }

  void process(ModeStream& stream, const Placement& placement) {
    const std::size_t most = workers_ != nullptr ? workers_->burst_blocks() : kCountedGroupBlocks;
    for (std::uint64_t done = 0; !stream.exhausted();) {
      stream.prepare(group_, most);
      const std::size_t data = group_.count - group_.overhead;
      // The cores are all alike, so a burst that spans two chunks stays with its first block.
      if (workers_ != nullptr) {
        UnitThreads threads = data > 0 ? placement.plan->threads_of(done) : UnitThreads{};
        for (std::size_t& thread : threads) thread += placement.thread;
        workers_->transform(group_, threads);
      }
      stream.absorb(group_);
      done += data;
      count_steps(group_.count);
    }
    stream.finish();
  }

  void count_steps(std::uint64_t steps) {
    unreported_ += steps;
    if (unreported_ < kStepsBetweenReports) return;
    unreported_ = 0;
    if (job_.progress) job_.progress(statistics_.bytes);
  }

  const Design& design_;
  const Job& job_;
  ThreadWorkers* workers_;
  RunStatistics statistics_;
  Session session_;
  NumberedKeySlots slots_;
  RunTiming timing_;
  RunTiming alone_;
  ResultTimes results_;
  /// Takes the place of `timing_`.
  std::optional<PoolTiming> pool_;
  BlockGroup group_;
  std::uint64_t unreported_ = 0;
};

}  // namespace

RunStatistics run_threads(const Design& design, const Job& job, ThreadWorkers* workers) {
  return ThreadRun(design, job, workers).run();
}

}  // namespace aessim
