#include "models/circuits/engine/stream.h"

#include <algorithm>

#include "models/circuits/round/word_select.h"

namespace aessim::circuits {

Stream widened(Builder& builder, const std::string& name, Signal reset, const Stream& in,
               int bits) {
  const auto pieces = static_cast<std::uint64_t>(bits / in.data.bits);
  Stream out;
  out.valid = builder.control_reg(name + "_valid");
  out.last = builder.control_reg(name + "_last");
  out.ready = builder.control_wire(name + "_ready");
  const Signal place = builder.control_reg(name + "_place", bits_for(pieces - 1));
  const Signal has_room = named(name + "_room", ~out.valid | out.ready);
  builder.drive(in.ready, has_room);
  const Signal takes = named(name + "_takes", in.valid & has_room);
  const Signal fills = named(name + "_fills", takes & (in.last | equal(place, pieces - 1)));
  builder.reset(out.valid, reset);
  builder.write(out.valid, has_room, fills);
  builder.write(out.last, takes, in.last);
  builder.reset(place, reset | fills);
  builder.write(place, takes, plus(place, 1));

  std::vector<Signal> data;
  std::vector<Signal> keep;
  for (std::uint64_t piece = 0; piece < pieces; ++piece) {
    const std::string number = pieces == 1 ? "" : std::to_string(piece);
    data.push_back(builder.reg((name + "_data").append(number), in.data.bits));
    keep.push_back(builder.control_reg((name + "_keep").append(number), in.keep.bits));
    for (const auto& [held, offered] : {std::pair{data.back(), in.data}, {keep.back(), in.keep}}) {
      builder.write(held, takes & equal(place, piece), offered);
      if (piece > 0 && in.keep.present())
        builder.reset(held, named(name + "_starts", takes & equal(place, 0)));
    }
  }
  out.is_partial = ~equal(place, 0);
  out.data = named(name + "_data", netlist::concat(data));
  out.keep = named(name + "_keep", netlist::concat(keep));
  return out;
}

Stream narrowed(Builder& builder, const std::string& name, Signal reset, const Stream& in,
                int bits) {
  if (bits == in.data.bits) return in;
  const std::vector<Signal> keeps =
      (in.keep.present() ? in.keep : repeat(kHigh, in.data.bits / 8)).split(bits / 8);
  const Signal place = builder.control_reg(name + "_place", bits_for(keeps.size() - 1));
  std::vector<Signal> goes_on;
  for (std::size_t next = 1; next <= keeps.size(); ++next)
    goes_on.push_back(next < keeps.size() ? keeps[next].top(1) : kLow);
  const Signal ends = named(name + "_ends", ~select_flags(place, goes_on));

  const Signal keep = named(name + "_keep", select_flags(place, keeps));
  const InScope region(builder, {kStreams.part, "stream_select"});
  const Stream out{in.valid, select_word(builder, name + "_data", place, in.data.split(bits)), keep,
                   named(name + "_last", in.last & ends), builder.control_wire(name + "_ready")};
  builder.drive(in.ready, out.ready & ends);
  const Signal moves = named(name + "_moves", in.valid & out.ready);
  builder.reset(place, reset | (moves & ends));
  builder.write(place, moves, plus(place, 1));
  return out;
}

Signal stretched(Signal flags, int bits) {
  std::vector<Signal> shares = flags.split(1);
  for (Signal& share : shares) share = repeat(share, bits / flags.bits);
  return netlist::concat(shares);
}

Signal masked(Signal data, Signal keep) { return data & stretched(keep, data.bits); }

Signal reversed(Signal word, int bits) {
  std::vector<Signal> pieces = word.split(bits);
  std::reverse(pieces.begin(), pieces.end());
  return netlist::concat(pieces);
}

Signal blocks_kept(Signal keep) {
  std::vector<Signal> blocks = keep.split(kBlockBytes);
  for (Signal& block : blocks) block = block.top(1);
  return netlist::concat(blocks);
}

Signal select_flags(Signal index, std::vector<Signal> flags) {
  for (int bit = 0; flags.size() > 1; ++bit) {
    std::vector<Signal> chosen;
    for (std::size_t i = 0; i < flags.size(); i += 2)
      chosen.push_back(mux(index.bit(bit), flags[std::min(i + 1, flags.size() - 1)], flags[i]));
    flags = std::move(chosen);
  }
  return flags.front();
}

}  // namespace aessim::circuits
