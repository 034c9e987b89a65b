#include "models/timing/engine/engine_run.h"

#include <fmt/format.h>

#include <deque>
#include <stdexcept>

#include "models/design/error.h"
#include "models/timing/engine/engine_control.h"
#include "models/timing/engine/engine_use.h"
#include "models/timing/engine/key_loader.h"
#include "models/traffic/latency_recorder.h"

namespace aessim {
namespace {

constexpr std::uint64_t kCyclesBetweenReports = 1 << 16;

/// An engine's user, who offers each thing as soon as it may, and takes every result at once. It
/// passes the job's messages on to the data path, and times them as they go by.
class EngineRun final : public MessageSource {
 public:
  EngineRun(const Design& design, const Job& job)
      : design_(design),
        job_(job),
        mode_(job.cipher.traits()),
        plan_(circuits::plan_engine(design)),
        beat_bytes_(static_cast<std::uint64_t>(plan_.bus_bits / 8)),
        control_(design, job.cipher),
        keys_(design.key_schedule.slots) {}

  std::optional<Message> next() override {
    std::optional<Message> message = job_.messages.next();
    if (!message) return message;
    const Bytes size = message->size.value();
    if (plan_.length_bits > 0 && size.count() >> plan_.length_bits != 0) {
      throw InputError(fmt::format("{} on an engine must be shorter than 2^{} bytes",
                                   mode_.message_words, plan_.length_bits));
    }
    const KeyLoader::Choice key = keys_.slot_for(message->key_number);
    if (first_blocks_ == 0) {
      // A tag stands for all its message's blocks, and a beat for as many as it holds.
      first_blocks_ =
          blocks_in(mode_.gives_data ? std::min(size.count(), beat_bytes_) : size.count());
    }
    key_misses_ += key.loads ? 1 : 0;
    under_way_.push_back({size.count(), job_.cipher.aad.size(), key.slot,
                          key.loads ? mode_.keys() : 0, message->arrival,
                          std::max(message->arrival, message->handed_over)});
    // Beyond this, a cycle may depend on a message that is not yet known.
    while (described_ < under_way_.size() && sent_ < under_way_.size()) run_cycle();
    return message;
  }

  RunStatistics finish(RunStatistics run) {
    while (!under_way_.empty()) run_cycle();
    run.cycles = last_result_;
    run.key_misses = key_misses_;
    run.key_setup = use_[Spent::key];
    run.latency = latency_;
    run.latency_parts.clear();
    run.interval.reset();
    if (first_result_ && run.blocks > first_blocks_) {
      run.interval =
          (last_result_ - *first_result_).real() / static_cast<double>(run.blocks - first_blocks_);
    }
    run.message_latency = latencies_.summary();
    run.stages = use_.stages(design_, plan_);
    run.bottleneck = use_.bottleneck(design_, plan_, run);
    return run;
  }

 private:
  struct Timed {
    /// What is still to be sent.
    std::uint64_t payload;
    std::uint64_t aad;
    std::uint64_t slot;
    int keys;
    Cycles arrival;
    Cycles ready;
  };

  /// The message at a channel's place, if it may be offered.
  Timed* on_offer(std::size_t place) {
    return place < under_way_.size() && under_way_[place].ready <= now_ ? &under_way_[place]
                                                                        : nullptr;
  }

  void run_cycle() {
    Timed* const described = on_offer(described_);
    Timed* const sent = on_offer(sent_);
    EngineOffer offer;
    if (described != nullptr) {
      offer.key = described->keys > 0;
      offer.descriptor = !offer.key;
      offer.second_key = described->keys < mode_.keys();
      offer.slot = described->slot;
    }
    if (sent != nullptr) {
      const std::uint64_t left = sent->aad > 0 ? sent->aad : sent->payload;
      offer.beat = true;
      offer.beat_bytes = std::min(left, beat_bytes_);
      offer.last_beat = left <= beat_bytes_;
    }
    const EngineCycle cycle = control_.clock(offer);
    account(offer, cycle);

    if (cycle.takes_key) --described->keys;
    if (cycle.takes_descriptor) ++described_;
    if (cycle.takes_beat && sent->aad > 0) {
      sent->aad -= offer.beat_bytes;
    } else if (cycle.takes_beat) {
      sent->payload -= offer.beat_bytes;
      if (job_.flow != nullptr) job_.flow->entered(now_, Bytes{offer.beat_bytes});
      bytes_ += Bytes{offer.beat_bytes};
      if (offer.last_beat) ++sent_;
    }
    take_results(cycle);
    now_ += Cycles{1};
    if (cycle.is_still) wait_for_a_message();
    if (++clocked_ % kCyclesBetweenReports == 0 && job_.progress) job_.progress(bytes_);
  }

  void account(const EngineOffer& offer, const EngineCycle& cycle) {
    const Cycles one{1};
    const auto spent = [&] {
      if (cycle.for_key ||
          (!cycle.active && (offer.key || (offer.descriptor && !cycle.takes_descriptor))))
        return Spent::key;
      if (cycle.issues) return Spent::step;
      if (cycle.mode_is_full) return Spent::mode;
      if (cycle.output_is_full) return Spent::output;
      if (!cycle.active) return offer.descriptor ? Spent::descriptor : Spent::messages;
      if (!cycle.is_due) return Spent::chain;
      if (!cycle.has_input) return Spent::input;
      // An empty cipher refuses a block only for its key, or to rest.
      if (!cycle.in_flight && design_.hardware.restart_cycles == Cycles{0}) return Spent::key;
      return job_.cipher.chained() && plan_.steps_in_flight == 1 ? Spent::chain : Spent::cipher;
    };
    use_[spent()] += one;
    if (offer.beat) (cycle.takes_beat ? use_.input.busy : use_.input.stalled) += one;
    if (cycle.gives_beat) use_.output.busy += one;
    if (cycle.hashing) use_.hashing += one;
    if (cycle.issues && cycle.enciphers) ++use_.enciphered_steps;
  }

  /// A message ends with the later of its last beat and its tag.
  void take_results(const EngineCycle& cycle) {
    if (!cycle.gives_beat && !cycle.gives_tag) return;
    last_result_ = now_;
    if (!first_result_) {
      first_result_ = now_;
      latency_ = now_ - under_way_.front().ready;
    }
    if (cycle.gives_last_beat) ++outputs_;
    if (cycle.gives_tag) ++tags_;
    if ((mode_.gives_data && outputs_ == 0) || (mode_.authenticated && tags_ == 0)) return;
    if (mode_.gives_data) --outputs_;
    if (mode_.authenticated) --tags_;
    latencies_.record(now_ - under_way_.front().arrival);
    if (job_.flow != nullptr) job_.flow->finished(now_);
    under_way_.pop_front();
    --described_;
    --sent_;
  }

  /// Nothing has changed, so nothing will until more is offered.
  void wait_for_a_message() {
    Cycles next = kNever;
    for (const std::size_t place : {described_, sent_}) {
      if (place < under_way_.size() && under_way_[place].ready >= now_)
        next = std::min(next, under_way_[place].ready);
    }
    if (next == kNever) throw std::logic_error("the engine has come to a halt");
    use_[Spent::messages] += next - now_;
    now_ = next;
  }

  const Design& design_;
  const Job& job_;
  const ModeTraits& mode_;
  circuits::EnginePlan plan_;
  std::uint64_t beat_bytes_;
  EngineControl control_;
  KeyLoader keys_;

  /// The messages that have not ended, and how many of them each channel is done with.
  std::deque<Timed> under_way_;
  std::size_t described_ = 0;
  std::size_t sent_ = 0;
  std::size_t outputs_ = 0;
  std::size_t tags_ = 0;

  Cycles now_;
  std::uint64_t clocked_ = 0;
  Bytes bytes_;
  std::uint64_t key_misses_ = 0;
  std::optional<Cycles> first_result_;
  std::uint64_t first_blocks_ = 0;
  std::optional<Cycles> latency_;
  Cycles last_result_;
  LatencyRecorder latencies_;
  EngineUse use_;
};

}  // namespace

RunStatistics run_engine(const Design& design, const Job& job,
                         const std::function<RunStatistics(const Job&)>& move_data) {
  if (job.probe != nullptr) {
    throw InputError(
        "a design with architecture.stream has no waveform or trace here. Set it to null to watch "
        "the cipher, or write its Verilog with aessim rtl and watch that.");
  }
  EngineRun run(design, job);
  return run.finish(move_data({job.cipher, run, job.output}));
}

}  // namespace aessim
