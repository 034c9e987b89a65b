#pragma once

#include "models/circuits/signals.h"

namespace aessim::circuits {

inline constexpr Scope kStreams{"streams"};

/// Packets of bytes, a word at a time. The first byte is in the top bits of `data`, and its bit of
/// `keep` is the top one. Only a packet's last word may lack bytes, which it does at its end.
/// Without `keep`, every word is whole.
struct Stream {
  Signal valid;
  Signal data;
  Signal keep;
  Signal last;
  /// A wire, which whatever takes the stream drives.
  Signal ready;
  /// From `widened`: some of the next word has been gathered.
  Signal is_partial = kLow;
};

/// Gathers words into a register of `bits`. What a packet does not fill is 0.
Stream widened(Builder& builder, const std::string& name, Signal reset, const Stream& in, int bits);
/// Hands each word on in pieces of `bits`, up to the packet's end. It holds no data.
Stream narrowed(Builder& builder, const std::string& name, Signal reset, const Stream& in,
                int bits);

/// Each flag repeated, to make `bits` in all.
Signal stretched(Signal flags, int bits);
/// `data`, with 0 wherever `keep` is low. Each bit of `keep` covers an equal share.
Signal masked(Signal data, Signal keep);
/// The same pieces of `bits`, in the opposite order.
Signal reversed(Signal word, int bits);
/// One bit of `keep` for each block: whether it has a byte.
Signal blocks_kept(Signal keep);
/// `flags[index]`, in gates, for a few bits of control.
Signal select_flags(Signal index, std::vector<Signal> flags);

}  // namespace aessim::circuits
