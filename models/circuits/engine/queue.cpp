#include "models/circuits/engine/queue.h"

#include "models/circuits/keys/key_table.h"

namespace aessim::circuits {
namespace {

constexpr Scope kQueues{"queues"};
constexpr Scope kQueueWords{"queues", "queue_words"};

}  // namespace

Turn::Turn(Builder& builder, const std::string& name, std::uint64_t count, Signal reset,
           Signal steps)
    : now(builder.control_reg(name, bits_for(count - 1))), next(plus(now, 1)) {
  if ((count & (count - 1)) != 0) next = mux(equal(now, count - 1), constant(now.bits, 0), next);
  builder.reset(now, reset);
  builder.write(now, steps, named(name + "_after", next));
}

Queue::Queue(Builder& builder, std::string name, std::uint64_t depth, const TargetMemory& target)
    : builder_(builder),
      name_(std::move(name)),
      depth_(depth),
      target_(target),
      has_entry_(builder.control_reg(name_ + "_has_entry")),
      full_(depth == 1 ? has_entry_ : builder.control_reg(name_ + "_full")) {}

Signal Queue::field(Fields& fields, const std::string& name, Signal value) {
  if (value.is_constant()) return value;
  for (const auto& [stored, oldest] : fields) {
    if (stored == value) return oldest;
  }
  return fields.emplace_back(value, builder_.wire(name_ + "_" + name, value.bits)).second;
}

Signal Queue::control(const std::string& name, Signal value) {
  const InScope part(builder_, kControl);
  return field(control_, name, value);
}

Signal Queue::data(const std::string& name, Signal value) {
  const InScope part(builder_, kQueues);
  return field(data_, name, value);
}

void Queue::close(Signal reset, Signal push, Signal pop) {
  const Turn tail(builder_, name_ + "_tail", depth_, reset, push);
  const Turn head(builder_, name_ + "_head", depth_, reset, pop);
  const Signal changes = named(name_ + "_changes", push ^ pop);
  builder_.reset(has_entry_, reset);
  builder_.write(has_entry_, changes, push | ~equal(head.next, tail.now));
  if (depth_ > 1) {
    builder_.reset(full_, reset);
    builder_.write(full_, changes, push & equal(tail.next, head.now));
  }

  const InScope part(builder_, kQueues);
  for (const auto& [fields, suffix] : {std::pair{&control_, "_flags"}, {&data_, "_words"}}) {
    if (fields->empty()) continue;
    std::vector<Signal> values;
    for (const auto& each : *fields) values.push_back(each.first);
    const std::string name = name_ + suffix;
    KeyTableColumn entries(builder_, name, depth_,
                           {push, tail.now, named(name + "_in", netlist::concat(values))},
                           {target_, KeyStorage::automatic}, kQueueWords);
    const Signal oldest = named(name + "_out", entries.read(builder_, head.now));
    int skip = 0;
    for (const auto& [value, wire] : *fields) {
      builder_.drive(wire, oldest.top(value.bits, skip));
      skip += value.bits;
    }
  }
}

}  // namespace aessim::circuits
