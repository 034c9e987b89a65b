#include "models/topologies/multicore/thread_tracer.h"

#include <algorithm>
#include <utility>

#include "models/design/error.h"

namespace aessim {

ThreadTracer::ThreadTracer(const Design& design, Cpu& cpu, Probe& probe,
                           std::function<void(Cycles)> reach)
    : cpu_(cpu), probe_(probe), reach_(std::move(reach)), own_steps_(own_steps(design)) {}

void ThreadTracer::begin_message(std::uint64_t number, Bytes size) {
  if (size > kLargestMessage) {
    throw InputError("a message traced on multicore can be at most 256 MiB: use a smaller one");
  }
  message_ = number;
  own_.clear();
  second_pass_.clear();
  data_.clear();
}

void ThreadTracer::keep(const BlockGroup& group) {
  Burst burst;
  burst.count = 1;
  burst.keys = group.keys;
  burst.direction = group.direction;
  burst.probe = &probe_;
  for (std::size_t i = 0; i < group.overhead; ++i) {
    if (group.second_pass) {
      second_pass_.push_back(group.blocks[i]);
    } else {
      own_.push_back({group.blocks[i], burst});
    }
  }
  for (std::size_t i = group.overhead; i < group.count; ++i) data_.push_back(group.blocks[i]);
  data_burst_ = burst;
}

void ThreadTracer::replay(const Placement& placement) {
  message_end_ = whole_cycles(placement.end);
  Time at = placement.own_start;
  for (OwnBlock& own : own_) {
    at = show_whole({at}, own.burst, own.state, 1);
    ++blocks_before_;
  }
  placement.plan->replay([&](ThreadEvent event) {
    event.at += placement.plan_start;
    Block& state = data_.at(event.block);
    if (!second_pass_.empty()) {
      // A thread shows one block at a time, and the data block's steps have the time of both.
      Block& partner = second_pass_.at(event.block);
      event.block *= 2;
      if (event.kind == ThreadEvent::Kind::take && event.step->round == 0) {
        show_whole(event, data_burst_, partner, 0);
      }
      ++event.block;
    }
    show(event, data_burst_, state);
  });
  blocks_before_ += data_.size() + second_pass_.size();
}

Time ThreadTracer::show_whole(ThreadEvent event, const Burst& burst, Block& state, Time pace) {
  const auto show_step = [&](ThreadEvent::Kind kind, const CipherStep& step) {
    event.kind = kind;
    event.step = &step;
    show(event, burst, state);
  };
  show_step(ThreadEvent::Kind::take, own_steps_.front());
  for (const CipherStep& step : own_steps_) {
    show_step(ThreadEvent::Kind::transform, step);
    event.at += step.cost * pace;
  }
  show_step(ThreadEvent::Kind::release, own_steps_.back());
  return event.at;
}

void ThreadTracer::show(const ThreadEvent& event, Burst burst, Block& state) {
  // Times summed in different orders differ in their last bits, which must not turn time back.
  now_ = std::clamp(whole_cycles(event.at), now_, message_end_);
  reach_(now_);
  burst.blocks = &state;
  burst.sighting = {now_,     event.thread,      blocks_before_ + event.block,
                    message_, event.step->round, event.step->round == 0};
  switch (event.kind) {
    case ThreadEvent::Kind::take:
      return probe_.taken(burst.sighting, state);
    case ThreadEvent::Kind::transform:
      return cpu_.run(event.thread, {burst, event.step, 1});
    case ThreadEvent::Kind::release:
      return probe_.released(burst.sighting);
  }
}

}  // namespace aessim
