#include "models/circuits/engine/engine_parts.h"
#include "models/circuits/modes/arithmetic.h"

namespace aessim::circuits {
namespace {

/// Which step the front offers. Exactly one is high.
struct CcmSteps {
  Signal b0;
  /// Enciphers the MAC, once all that it must take in has retired.
  Signal link;
  Signal aad;
  /// The AAD follows its length, so its last two bytes may spill into a block of their own.
  Signal spill;
  Signal data;
  /// Enciphers counter 0, which masks the tag.
  Signal tag;
  Signal has_aad;
};

CcmSteps ccm_steps(EngineParts& parts) {
  Builder& builder = parts.builder;
  const Stream& in = parts.in;
  const InScope control(builder, kControl);
  const Signal b0 = builder.reg("on_b0", 1);
  const Signal link = builder.reg("on_link", 1);
  const Signal aad_left = builder.reg("aad_left", 1);
  const Signal spill_left = builder.reg("spill_left", 1);
  const Signal data_left = builder.reg("data_left", 1);
  const Signal other = ~b0 & ~link;
  const Signal after_aad = other & ~aad_left & ~spill_left;
  const CcmSteps on{b0,
                    link,
                    named("on_aad", other & aad_left),
                    named("on_spill", other & spill_left),
                    named("on_data", after_aad & data_left),
                    named("on_tag", after_aad & ~data_left),
                    aad_left};

  builder.reset(b0, parts.loads, 1);
  builder.write(b0, parts.issues, kLow);
  builder.reset(link, parts.loads);
  builder.write(link, parts.issues, on.aad | on.spill | (on.data & in.keep.top(1)));
  builder.write(aad_left, parts.issues & on.aad, ~in.last);
  builder.write(aad_left, parts.loads, ~equal(parts.desc_aad_bytes, 0));
  builder.reset(spill_left, parts.loads);
  builder.write(spill_left, parts.issues & other, on.aad & in.last & in.keep.bit(1));
  builder.reset(data_left, parts.loads, 1);
  builder.write(data_left, parts.issues & on.data, ~in.last);
  return on;
}

/// B0 and the counter blocks differ only in their flags and their number, which for B0 is the
/// message's length.
Signal ccm_nonce_block(EngineParts& parts, const CcmSteps& on) {
  Builder& builder = parts.builder;
  const CipherSpec& cipher = parts.design.cipher;
  const Signal number = builder.reg("counter", parts.desc_bytes.bits);
  builder.write(number, parts.issues & on.data, incremented(builder, "counter_after", number));
  builder.write(number, parts.issues & (on.b0 | (on.data & parts.in.last)),
                netlist::concat({constant(number.bits - 1, 0), on.b0}));
  builder.write(number, parts.loads, parts.desc_bytes);
  const auto tag_code = static_cast<std::uint64_t>(cipher.tag_bits / 16 - 1);
  const Signal flags =
      mux(on.b0, netlist::concat({on.has_aad, constant(3, tag_code)}), constant(4, 0));
  return netlist::concat({kLow, flags, constant(3, cipher.length_field_bytes() - 1),
                          builder.delayed("nonce", parts.desc_iv, parts.loads),
                          constant(120 - parts.desc_iv.bits - number.bits, 0), number});
}

}  // namespace

/// SP 800-38C. Plaintext joins the MAC as its step retires, which is when a decryption first has
/// it. A link then follows, and the next counter block goes through the cipher just behind that.
ModeCircuit ccm_circuit(EngineParts& parts) {
  Builder& builder = parts.builder;
  Queue& steps = parts.steps;
  const Stream& in = parts.in;
  const CcmSteps on = ccm_steps(parts);
  const Signal reads = named("reads", on.aad | on.data);
  ModeCircuit mode(parts);
  mode.has_input = ~reads | in.valid;
  mode.takes_input = parts.issues & reads;
  mode.is_due = ~on.link | ~steps.has_entry();
  mode.enciphers = named("enciphers", ~on.aad & ~on.spill);
  mode.emits = on.data;
  mode.ends = on.tag;

  const Signal mac = builder.reg("mac", 128);
  const Signal spilled = builder.reg("spilled", kAadLengthBits);
  const Signal nonce_block = named("nonce_block", ccm_nonce_block(parts, on));
  Signal input;
  {
    const InScope part(builder, kModeInput);
    mode.blocks = named("block", mux(on.link, mac, nonce_block));
    const Signal kept = named("kept", masked(in.data, in.keep & repeat(reads, in.keep.bits)));
    input = named("step_input", mux(on.data, kept, netlist::concat({spilled, kept.top(112)})));
    builder.write(spilled, parts.issues & on.aad, kept.low(spilled.bits));
    builder.write(spilled, parts.loads, parts.desc_aad_bytes);
  }
  mode.mask_the_input(parts, input, in.keep);

  const Signal decrypted = steps.control("decrypt", parts.decrypt);
  const Signal was_link = steps.control("link", on.b0 | on.link);
  const Signal was_tag = steps.control("tag", on.tag);
  const Signal deciphers = named("deciphers", steps.control("emits", on.data) & decrypted);
  const Signal takes_result = named(
      "takes_result", repeat(was_link, kBlockBytes) | (mode.out_keep & repeat(deciphers, 16)));
  {
    const InScope part(builder, {kMode.part, "mac_sum"});
    const Signal so_far = mux(was_link, constant(128, 0), mac ^ steps.data("input", input));
    builder.write(mac, parts.retires,
                  named("mac_sum", so_far ^ masked(parts.result, takes_result)));
  }
  const InScope part(builder, kModeOutput);
  mode.can_retire = ~was_tag | parts.tag_free;
  mode.tag_valid = parts.retires & was_tag;
  const int tag_bits = parts.design.cipher.tag_bits;
  mode.tag = named("masked_mac", mac.top(tag_bits) ^ parts.result.top(tag_bits));
  mode.tag_is_checked = decrypted;
  return mode;
}

}  // namespace aessim::circuits
