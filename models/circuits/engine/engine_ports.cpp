#include "models/circuits/engine/engine_ports.h"

namespace aessim::circuits {

EnginePorts::EnginePorts(Builder& builder, const Design& design, const EnginePlan& plan) {
  const ModeTraits& mode = design.cipher.traits();
  const auto flag = [&](const char* name, int bits = 1) {
    return builder.control_input(name, bits);
  };
  const auto output = [&](const char* name, int bits = 1) {
    const Signal wire = bits == 1 ? builder.control_wire(name) : builder.wire(name, bits);
    builder.output(name, wire);
    return wire;
  };
  const std::vector<int>& key_sizes = design.hardware.supports.key_bits;
  const int slot_bits = bits_for(static_cast<std::uint64_t>(design.key_schedule.slots - 1));
  rst = flag("rst");

  key_valid = flag("key_valid");
  key_ready = output("key_ready");
  key = builder.input("key", key_sizes.back());
  key_size = flag("key_size", key_sizes.size() > 1 ? 2 : 0);
  key_slot = flag("key_slot", slot_bits);
  key_tweak = flag("key_tweak", mode.keys() - 1);

  desc_valid = flag("desc_valid");
  desc_ready = output("desc_ready");
  desc_slot = flag("desc_slot", slot_bits);
  // Where both directions give the same bytes, and no tag, the engine need not be told.
  const bool symmetric =
      !mode.enciphers_data && !mode.authenticated && mode.chaining != Chaining::in_encryption;
  desc_decrypt = plan.directions == Directions::both && !symmetric
                     ? flag("desc_decrypt")
                     : DirectionSelect::only(plan.directions).decrypt;
  desc_iv = builder.input("desc_iv", plan.iv_bits);
  desc_aad_bytes = flag("desc_aad_bytes", mode.takes_aad ? kAadLengthBits : 0);
  desc_bytes = builder.input("desc_bytes", plan.length_bits);

  const int bytes = plan.bus_bits / 8;
  input.valid = flag("s_axis_tvalid");
  const Signal ready = output("s_axis_tready");
  input.ready = builder.control_wire("bus_ready");
  builder.drive(ready, input.ready & ~rst);
  input.data = named("bus_data", reversed(builder.input("s_axis_tdata", 8 * bytes), 8));
  input.keep = named("bus_keep", reversed(flag("s_axis_tkeep", bytes), 1));
  input.last = flag("s_axis_tlast");

  if (mode.gives_data) {
    output_.valid = output("m_axis_tvalid");
    output_.ready = flag("m_axis_tready");
    output_.data = output("m_axis_tdata", 8 * bytes);
    output_.keep = output("m_axis_tkeep", bytes);
    output_.last = output("m_axis_tlast");
  }
  if (!mode.authenticated) return;
  check_valid = flag("check_valid");
  check_ready = output("check_ready");
  check_tag = builder.input("check_tag", design.cipher.tag_bits);
  tag_valid = output("tag_valid");
  tag_ready = flag("tag_ready");
  tag = output("tag", design.cipher.tag_bits);
  tag_ok = output("tag_ok");
}

void EnginePorts::drive_output(Builder& builder, const Stream& beats) const {
  builder.drive(output_.valid, beats.valid & ~rst);
  builder.drive(beats.ready, output_.ready);
  builder.drive(output_.data, reversed(beats.data, 8));
  builder.drive(output_.keep, reversed(beats.keep, 1));
  builder.drive(output_.last, beats.last);
}

}  // namespace aessim::circuits
