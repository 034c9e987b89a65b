#include "models/circuits/engine/tag_unit.h"

#include "models/circuits/masking/masking.h"

namespace aessim::circuits {

Signal add_tag_unit(EngineParts& parts, const EnginePorts& ports, const ModeCircuit& mode) {
  Builder& builder = parts.builder;
  builder.section("tag",
                  "A tag that is checked is never shown, as it would let a forgery be mended.");
  const InScope part(builder, {"tag"});
  const Signal held = builder.control_reg("tag_held");
  const Signal unchecked = builder.control_reg("tag_unchecked");
  const Signal ok = builder.control_reg("tag_matched");
  const Signal value = builder.reg("tag_value", ports.tag.bits);
  const Signal tag = unmasked(builder, parts.design, "tag_unmasked", value);
  const Signal takes = named("tag_takes", mode.tag_valid & ~held);
  const Signal checks = named("tag_checks", held & unchecked & ports.check_valid);
  builder.reset(held, ports.rst);
  builder.write(held, kHigh, takes | (held & (unchecked | ~ports.tag_ready)));
  builder.reset(unchecked, checks);
  builder.write(unchecked, takes, mode.tag_is_checked);
  builder.write(value, takes, mode.tag.top(tag.bits));

  const Signal is_shown = builder.control_reg("tag_is_shown");
  builder.reset(is_shown, ports.rst);
  builder.write(is_shown, takes, ~mode.tag_is_checked);
  builder.drive(ports.tag, masked(tag, is_shown));

  const InScope comparison(builder, {"tag", "tag_check"});
  std::vector<Signal> differences;
  for (int lowest = 0; lowest < tag.bits; lowest += 8)
    differences.push_back(~equal(tag.low(8, lowest), ports.check_tag.low(8, lowest)));
  builder.reset(ok, takes, 1);
  builder.write(ok, checks, named("tag_matches", ~any_of(differences)));

  builder.drive(ports.check_ready, held & unchecked & ~ports.rst);
  builder.drive(ports.tag_valid, held & ~unchecked & ~ports.rst);
  builder.drive(ports.tag_ok, ok);
  return ~held;
}

}  // namespace aessim::circuits
