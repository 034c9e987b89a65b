#include "models/circuits/engine/engine_parts.h"
#include "models/circuits/modes/arithmetic.h"

namespace aessim::circuits {

/// SP 800-38B. A new key takes one step, which gives its slot the first subkey.
ModeCircuit cmac_circuit(EngineParts& parts) {
  Builder& builder = parts.builder;
  Queue& steps = parts.steps;
  const Stream& in = parts.in;
  const Signal for_data = ~parts.for_key;
  ModeCircuit mode(parts);
  mode.has_input = parts.for_key | in.valid;
  mode.takes_input = parts.issues & for_data;
  mode.ends = parts.for_key | in.last;
  mode.feeds_back = parts.for_key | ~in.last;

  const Signal was_key = steps.control("for_key", parts.for_key);
  const Signal chain = builder.reg("chain", 128);
  builder.reset(chain, parts.loads);
  builder.write(chain, parts.feedback & ~was_key, parts.result);
  const Signal subkey = [&] {
    const InScope part(builder, kKeyStorage);
    const TableWrite write{parts.feedback & was_key, steps.control("slot", parts.slot),
                           named("new_subkey", doubled(parts.result))};
    const auto slots = static_cast<std::uint64_t>(parts.design.key_schedule.slots);
    return named("subkey", KeyTableColumn(builder, "slot_subkey", slots, write, parts.key_place)
                               .read(builder, parts.slot));
  }();

  const Signal keep = named("kept", in.keep & repeat(for_data, in.keep.bits));
  const Signal is_last = named("is_last", in.last & for_data);
  // The first byte that is not kept starts with a 1.
  std::vector<Signal> padding =
      named("first_missing", ~keep & netlist::concat({for_data, keep.top(keep.bits - 1)})).split(1);
  for (Signal& byte : padding) byte = netlist::concat({byte, constant(7, 0)});
  const Signal last_mask = [&] {
    const InScope part(builder, {kMode.part, "subkeys"});
    return named("last_mask",
                 mux(is_last, mux(keep.bit(0), subkey, doubled(subkey)), constant(128, 0)));
  }();
  const InScope part(builder, kModeInput);
  mode.blocks = named("chained", (masked(in.data, keep) ^ chain) ^
                                     (last_mask ^ named("padding", netlist::concat(padding))));

  const Signal was_last = ~steps.control("feeds_back", mode.feeds_back);
  mode.can_retire = ~was_last | parts.tag_free;
  mode.tag_valid = parts.retires & was_last;
  mode.tag = parts.result;
  mode.tag_is_checked = steps.control("decrypt", parts.decrypt);
  return mode;
}

}  // namespace aessim::circuits
