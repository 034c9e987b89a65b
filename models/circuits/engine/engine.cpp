#include "models/circuits/engine/engine.h"

#include <array>

#include "models/circuits/engine/engine_parts.h"
#include "models/circuits/engine/engine_ports.h"
#include "models/circuits/engine/tag_unit.h"
#include "models/circuits/masking/masking.h"
#include "models/circuits/round/word_select.h"

namespace aessim::circuits {
namespace {

/// A row for each Mode, in its order.
constexpr std::array kModeCircuits{ecb_circuit, cbc_circuit, cfb_circuit, ofb_circuit, ctr_circuit,
                                   xts_circuit, gcm_circuit, ccm_circuit, cmac_circuit};
static_assert(kModeCircuits.size() == kModes.size());

class EngineBuilder {
 public:
  EngineBuilder(const Design& design, const TargetMemory& target, const Core& cipher)
      : plan_(plan_engine(design)),
        mode_(design.cipher.traits()),
        cipher_(cipher),
        builder_("engine", "A mode of operation, its keys and its cipher.", kStreams),
        ports_(builder_, design, plan_),
        parts_{builder_,
               design,
               plan_,
               {target, design.key_schedule.storage},
               Queue(builder_, "step", plan_.steps_in_flight, target),
               ports_.rst},
        output_(builder_, "out", plan_.steps_out, target) {}

  ModulePtr build() {
    add_front();
    add_input();
    builder_.section("mode", "The mode: the steps of a message, and what becomes of each result.");
    const ModeCircuit mode = [&] {
      const InScope part(builder_, kMode);
      return kModeCircuits.at(static_cast<std::size_t>(parts_.design.cipher.mode))(parts_);
    }();
    add_steps(mode);
    if (mode_.gives_data) add_output(mode);
    if (mode_.authenticated) builder_.drive(parts_.tag_free, add_tag_unit(parts_, ports_, mode));
    return builder_.finish();
  }

 private:
  /// A message uses the key that its slot holds when its descriptor is taken. So a key waits while
  /// the front has a message of its slot, and a descriptor waits for a key that is on offer.
  void add_front() {
    builder_.section("descriptors", "The message in hand, and whose turn it is to be next.");
    const InScope control(builder_, kControl);
    parts_.issues = builder_.wire("issues", 1);
    parts_.retires = builder_.wire("retires", 1);
    parts_.feedback = builder_.wire("feedback", 1);
    parts_.loads = builder_.wire("front_is_free", 1);
    if (mode_.authenticated) parts_.tag_free = builder_.wire("tag_free", 1);
    parts_.desc_iv = ports_.desc_iv;
    parts_.desc_aad_bytes = ports_.desc_aad_bytes;
    parts_.desc_bytes = ports_.desc_bytes;

    Signal key_waits = kLow;
    Signal next_slot = ports_.desc_slot;
    if (mode_.own_blocks_per_key > 0) {
      key_waits = builder_.reg("key_waits", 1);
      const Signal taken = named("key_taken", ports_.key_valid & ports_.key_ready);
      builder_.reset(key_waits, ports_.rst);
      builder_.write(key_waits, kHigh, taken | (key_waits & ~parts_.loads));
      next_slot = mux(key_waits, builder_.delayed("new_slot", ports_.key_slot, taken), next_slot);
      parts_.loads_key = named("loads_key", parts_.loads & key_waits);
      parts_.for_key = builder_.delayed("for_key", key_waits, parts_.loads);
    }
    const Signal behind_key =
        key_waits | (ports_.key_valid & equal(ports_.key_slot, ports_.desc_slot));
    builder_.drive(ports_.desc_ready, parts_.loads & ~behind_key & ~ports_.rst);
    active_ = builder_.reg("active", 1);
    builder_.reset(active_, ports_.rst);
    builder_.write(active_, parts_.loads, key_waits | (ports_.desc_valid & ~behind_key));
    parts_.slot = builder_.delayed("slot", next_slot, parts_.loads);
    parts_.decrypt = builder_.delayed("decrypt", ports_.desc_decrypt, parts_.loads);
    key_may_enter_ =
        named("key_may_enter", ~key_waits & ~(active_ & equal(parts_.slot, ports_.key_slot)));
  }

  void add_input() {
    builder_.section("input", "Beats from the bus, as steps.");
    const int bits = plan_.step_bits();
    const Stream held =
        widened(builder_, "in", ports_.rst, ports_.input, std::max(bits, plan_.bus_bits));
    parts_.in = narrowed(builder_, "in_step", ports_.rst, held, bits);
    const InScope part(builder_, kMultiplexers);
    parts_.result = builder_.wire("result", bits);
  }

  /// A flag for each lane: `flag` for the group whose turn it is.
  [[nodiscard]] Signal to_group(Signal turn, Signal flag) const {
    std::vector<Signal> groups;
    for (auto group = static_cast<std::uint64_t>(plan_.lane_groups); group-- > 0;)
      groups.push_back(repeat(flag & equal(turn, group), plan_.step_blocks));
    return netlist::concat(groups);
  }

  /// The lanes of a group are always given the same handshakes, so one answers for all.
  [[nodiscard]] Signal from_group(Signal turn, Signal flags) const {
    std::vector<Signal> groups;
    groups.reserve(static_cast<std::size_t>(plan_.lane_groups));
    for (int group = 0; group < plan_.lane_groups; ++group)
      groups.push_back(flags.bit(group * plan_.step_blocks));
    return select_flags(turn, groups);
  }

  void add_steps(const ModeCircuit& mode) {
    builder_.section("steps", "Steps go through the lanes in turn, and so come back in order.");
    const InScope control(builder_, kControl);
    Queue& steps = parts_.steps;
    const Signal enciphered = steps.control("enciphers", mode.enciphers);
    emits_ = mode_.gives_data ? steps.control("emits", mode.emits) : kLow;
    const Signal output_has_room = named("output_has_room", ~emits_ | ~output_.full());
    const Signal may_retire =
        named("may_retire", steps.has_entry() & mode.can_retire & output_has_room);
    builder_.drive(parts_.feedback, parts_.retires & steps.control("feeds_back", mode.feeds_back));
    Signal awaits = kLow;
    if (mode.feeds_back != kLow) {
      awaits = builder_.control_reg("awaits_feedback");
      builder_.reset(awaits, ports_.rst | parts_.feedback);
      builder_.write(awaits, parts_.issues, mode.feeds_back);
    }
    const Signal is_due = named("is_due", mode.is_due & ~awaits);
    const Signal has_room = ~steps.full() | (plan_.steps_in_flight == 1 ? parts_.retires : kLow);
    const Signal offers = named("offers", active_ & mode.has_input & is_due & has_room);

    const auto groups = static_cast<std::uint64_t>(plan_.lane_groups);
    const Turn in(builder_, "in_group", groups, ports_.rst, parts_.issues & mode.enciphers);
    const Turn out(builder_, "out_group", groups, ports_.rst, parts_.retires & enciphered);
    // A stored key keeps its shares, so without new masks the state's would follow the data.
    const Signal blocks = [&] {
      const InScope part(builder_, kMode);
      return remasked(builder_, parts_.design, "remasked", mode.blocks);
    }();
    const netlist::Connections ports{
        {"rst", ports_.rst},
        {"key_valid", named("cipher_key_valid", ports_.key_valid & key_may_enter_)},
        {"key", ports_.key},
        {"key_size", ports_.key_size},
        {"key_slot", netlist::concat({ports_.key_slot, ports_.key_tweak})},
        {"in_valid", named("cipher_in_valid", to_group(in.now, offers & mode.enciphers))},
        {"in_data", repeat(blocks, plan_.lane_groups)},
        {"in_slot", netlist::concat({parts_.slot, mode.second_key})},
        {"in_decrypt", named("inverse", mode.inverse)},
        {"out_ready", named("cipher_out_ready", to_group(out.now, may_retire & enciphered))}};
    const netlist::Results cipher = [&] {
      const InScope part(builder_, kMultiplexers);
      return builder_.instance(cipher_.top, "cipher", ports);
    }();
    builder_.drive(ports_.key_ready, cipher["key_ready"] & key_may_enter_);
    const Signal is_done = named("is_done", ~enciphered | from_group(out.now, cipher["out_valid"]));
    builder_.drive(parts_.retires, may_retire & is_done);
    builder_.drive(parts_.issues,
                   offers & (~mode.enciphers | from_group(in.now, cipher["in_ready"])));
    builder_.drive(parts_.loads, ~active_ | (parts_.issues & mode.ends));
    builder_.drive(parts_.in.ready, mode.takes_input);
    steps.close(ports_.rst, parts_.issues, parts_.retires);

    namespace probes = engine_probes;
    const Signal waits = steps.has_entry() & is_done;
    for (const auto& [name, flag] : {std::pair{probes::kActive, active_},
                                     {probes::kForKey, parts_.for_key},
                                     {probes::kHasInput, mode.has_input},
                                     {probes::kIsDue, is_due},
                                     {probes::kIssues, parts_.issues},
                                     {probes::kEnciphers, mode.enciphers},
                                     {probes::kInFlight, steps.has_entry()},
                                     {probes::kModeIsFull, waits & ~mode.can_retire},
                                     {probes::kOutputIsFull, waits & ~output_has_room},
                                     {probes::kHashing, mode.hashing}}) {
      builder_.probe(name, flag);
    }

    const InScope part(builder_, kMultiplexers);
    const int bits = plan_.step_bits();
    builder_.drive(parts_.result, select_word(builder_, "group_result", out.now,
                                              reversed(cipher["out_data"], bits).split(bits)));
  }

  /// The queue's room is a register, so no path leads from the output's ready to the input's.
  void add_output(const ModeCircuit& mode) {
    builder_.section("output", "Results, as beats for the bus. Bytes that are not kept are 0.");
    const Signal data = [&] {
      const InScope part(builder_, kModeOutput);
      return named("out_bytes", masked(mode.out_data, mode.out_keep));
    }();
    Stream beats{output_.has_entry(),
                 unmasked(builder_, parts_.design, "out_unmasked", output_.data("data", data)),
                 output_.control("keep", mode.out_keep), output_.control("last", mode.out_last),
                 builder_.control_wire("out_taken")};
    output_.close(ports_.rst, named("out_push", parts_.retires & emits_),
                  named("out_pop", beats.valid & beats.ready));
    if (plan_.bus_bits > data.bits)
      beats = widened(builder_, "beat", ports_.rst, beats, plan_.bus_bits);
    // A mode that gives whole blocks has had a flag for each block so far.
    beats.keep = named("out_kept", stretched(beats.keep, beats.data.bits / 8));
    ports_.drive_output(builder_, narrowed(builder_, "beat", ports_.rst, beats, plan_.bus_bits));
  }

  EnginePlan plan_;
  const ModeTraits& mode_;
  const Core& cipher_;
  Builder builder_;
  EnginePorts ports_;
  EngineParts parts_;
  Queue output_;
  Signal active_;
  Signal key_may_enter_;
  Signal emits_;
};

}  // namespace

ModulePtr build_engine(const Design& design, const TargetMemory& target, const Core& cipher) {
  return EngineBuilder(design, target, cipher).build();
}

}  // namespace aessim::circuits
