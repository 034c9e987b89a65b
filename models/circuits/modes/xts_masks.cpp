#include "models/circuits/modes/arithmetic.h"
#include "models/circuits/modes/mode_logic.h"

namespace aessim::circuits {
namespace {

constexpr Scope kXtsTweak{"xts_tweak"};

ModulePtr xts_mask() {
  return netlist::shared_module("mask", "A tweak, which doubles from block to block.",
                                [](Builder& module) {
                                  const InScope part(module, kXtsTweak);
                                  const Signal load = module.input("load", 1);
                                  const Signal step = module.input("step", 1);
                                  const Signal mask = module.reg("mask", 128);
                                  module.write(mask, step, doubled(mask));
                                  module.write(mask, load, module.input("tweak", 128));
                                  module.output("masked", module.input("data", 128) ^ mask);
                                });
}

}  // namespace

ModulePtr xts_logic(const Design& design) {
  const int lanes = design.hardware.lanes;
  Builder builder("xts", "XTS's masks, on both sides of each lane.", kXtsTweak);
  const Signal tweak = builder.input("tweak", 128 * lanes);
  for (const std::string side : {"in", "out"}) {
    const netlist::Connections ports{{"tweak", tweak},
                                     {"load", builder.input(side + "_load", lanes)},
                                     {"step", builder.input(side + "_step", lanes)},
                                     {"data", builder.input(side + "_data", 128 * lanes)}};
    builder.output(side + "_masked",
                   builder.instance(xts_mask(), side + "_side", ports, lanes)["masked"]);
  }
  return builder.finish();
}

}  // namespace aessim::circuits
