#include "models/timing/engine/engine_run.h"

#include <fmt/format.h>

#include <boost/circular_buffer.hpp>
#include <stdexcept>

#include "models/design/error.h"
#include "models/timing/engine/engine_control.h"
#include "models/timing/engine/engine_use.h"
#include "models/timing/engine/key_loader.h"
#include "models/traffic/latency_recorder.h"

namespace aessim {
namespace {

constexpr std::uint64_t kMovesBetweenReports = 1 << 14;
constexpr std::size_t kControlCacheBytes = std::size_t{12} << 20;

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
        control_(design, job.cipher, kControlCacheBytes),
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
    if (under_way_.full()) under_way_.set_capacity(2 * under_way_.size() + 1);
    under_way_.push_back({size.count(), job_.cipher.aad.size(), key.slot,
                          key.loads ? mode_.keys() : 0, message->arrival,
                          std::max(message->arrival, message->handed_over)});
    // Beyond this, a cycle may depend on a message that is not yet known.
    while (described_ < under_way_.size() && sent_ < under_way_.size()) move_on();
    return message;
  }

  RunStatistics finish(RunStatistics run) {
    while (!under_way_.empty()) move_on();
    EngineUse use = control_.use();
    use[Spent::messages] += skipped_;
    run.cycles = last_result_;
    run.key_misses = key_misses_;
    run.key_setup = use[Spent::key];
    run.latency = latency_;
    run.latency_parts.clear();
    run.interval.reset();
    if (first_result_ && run.blocks > first_blocks_) {
      run.interval =
          (last_result_ - *first_result_).real() / static_cast<double>(run.blocks - first_blocks_);
    }
    run.message_latency = latencies_.summary();
    run.stages = use.stages(design_, plan_);
    run.bottleneck = use.bottleneck(design_, plan_, run);
    return run;
  }

 private:
  struct Timed {
    /// What is left of the packet that is being sent.
    [[nodiscard]] std::uint64_t packet() const { return aad > 0 ? aad : payload; }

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

  [[nodiscard]] EngineOffer offer_of(const Timed* described, const Timed* sent) const {
    EngineOffer offer;
    if (described != nullptr) {
      offer.key = described->keys > 0;
      offer.descriptor = !offer.key;
      offer.second_key = described->keys < mode_.keys();
      offer.slot = described->slot;
    }
    if (sent != nullptr) {
      const std::uint64_t left = sent->packet();
      offer.beat = true;
      offer.beat_bytes = std::min(left, beat_bytes_);
      offer.last_beat = left <= beat_bytes_;
    }
    return offer;
  }

  void move_on() {
    Timed* const described = on_offer(described_);
    Timed* const sent = on_offer(sent_);
    const EngineOffer offer = offer_of(described, sent);
    if (now_ < singly_until_ || !pass_spell(offer, described, sent)) {
      end_cycle(offer, control_.clock(offer), described, sent);
    }
    if (++moves_ % kMovesBetweenReports == 0 && job_.progress) job_.progress(bytes_);
  }

  /// False if there is none, or if the offer changes in the middle of it.
  bool pass_spell(const EngineOffer& offer, Timed* described, Timed* sent) {
    // The offer stands until the packet's last beat is next.
    const std::uint64_t beats =
        offer.beat && !offer.last_beat ? (sent->packet() - 1) >> __builtin_ctzll(beat_bytes_) : 1;
    const Spell* known = control_.look_ahead(offer, beats);
    if (known == nullptr) return false;
    const Spell& spell = *known;
    if (described == nullptr || sent == nullptr) {
      const Cycles change = next_offer(now_ + Cycles{1});
      if (now_ + spell.cycles() > change) {
        singly_until_ = change;
        return false;
      }
    }
    control_.pass_spell();
    if (spell.first_beat_given) note_result(now_ + *spell.first_beat_given);
    if (sent != nullptr) {
      if (job_.flow != nullptr && sent->aad == 0) {
        for (const Cycles at : spell.beats_taken) job_.flow->entered(now_ + at, Bytes{beat_bytes_});
      }
      send(*sent, spell.beats_taken.size() * beat_bytes_);
    }
    now_ += spell.quiet_cycles;
    if (spell.ending) end_cycle(offer, *spell.ending, described, sent);
    return true;
  }

  void end_cycle(const EngineOffer& offer, const EngineCycle& cycle, Timed* described,
                 Timed* sent) {
    if (cycle.takes_key) --described->keys;
    if (cycle.takes_descriptor) ++described_;
    if (cycle.takes_beat) {
      if (sent->aad == 0 && job_.flow != nullptr) job_.flow->entered(now_, Bytes{offer.beat_bytes});
      if (sent->aad == 0 && offer.last_beat) ++sent_;
      send(*sent, offer.beat_bytes);
    }
    take_results(cycle);
    now_ += Cycles{1};
    if (cycle.is_still) wait_for_a_message();
  }

  void send(Timed& message, std::uint64_t bytes) {
    if (message.aad == 0) bytes_ += Bytes{bytes};
    (message.aad > 0 ? message.aad : message.payload) -= bytes;
  }

  void note_result(Cycles at) {
    last_result_ = at;
    if (first_result_) return;
    first_result_ = at;
    latency_ = at - under_way_.front().ready;
  }

  /// A message ends with the later of its last beat and its tag.
  void take_results(const EngineCycle& cycle) {
    if (!cycle.gives_beat && !cycle.gives_tag) return;
    note_result(now_);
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

  /// The first cycle from `from` on in which a channel's next message comes on offer.
  [[nodiscard]] Cycles next_offer(Cycles from) const {
    Cycles next = kNever;
    for (const std::size_t place : {described_, sent_}) {
      if (place < under_way_.size() && under_way_[place].ready >= from)
        next = std::min(next, under_way_[place].ready);
    }
    return next;
  }

  /// Nothing has changed, so nothing will until more is offered.
  void wait_for_a_message() {
    const Cycles next = next_offer(now_);
    if (next == kNever) throw std::logic_error("the engine has come to a halt");
    skipped_ += next - now_;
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
  boost::circular_buffer<Timed> under_way_;
  std::size_t described_ = 0;
  std::size_t sent_ = 0;
  std::size_t outputs_ = 0;
  std::size_t tags_ = 0;

  Cycles now_;
  Cycles singly_until_;  ///< The offer changes then, in the middle of a spell.
  std::uint64_t moves_ = 0;
  Bytes bytes_;
  std::uint64_t key_misses_ = 0;
  std::optional<Cycles> first_result_;
  std::uint64_t first_blocks_ = 0;
  std::optional<Cycles> latency_;
  Cycles last_result_;
  LatencyRecorder latencies_;
  Cycles skipped_;  ///< Not clocked, as the engine was waiting for a message.
};

}  // namespace

RunStatistics run_engine(const Design& design, const Job& job,
                         const std::function<RunStatistics(const Job&)>& move_data) {
  if (job.probe != nullptr) {
    throw InputError(
        "a design with architecture.stream has no waveform or trace here. Set it to null to watch "
        "the cipher, or write its Verilog with aessim rtl and watch that.");
  }
  // Either the timing or the data may be ahead.
  Job timed = job;
  Bytes furthest{0};
  if (job.progress) {
    timed.progress = [&](Bytes done) { job.progress(furthest = std::max(furthest, done)); };
  }
  EngineRun run(design, timed);
  Job data{job.cipher, run, job.output, nullptr, timed.progress};
  data.untimed = true;
  return run.finish(move_data(data));
}

}  // namespace aessim
