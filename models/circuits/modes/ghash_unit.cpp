#include "models/circuits/modes/ghash_unit.h"

#include "models/circuits/modes/ghash_product.h"
#include "models/circuits/round/word_select.h"

namespace aessim::circuits {
namespace {

/// With n blocks gathered, the sum becomes (sum + X1) * H^n + X2 * H^(n-1) + ... + Xn * H.
class GhashUnit {
 public:
  GhashUnit(EngineParts& parts, const GhashStep& step)
      : parts_(parts),
        builder_(parts.builder),
        spec_(parts.design.hardware.ghash),
        step_(step),
        lanes_(static_cast<std::uint64_t>(spec_.lanes)),
        makes_power_(named("makes_power", step.for_key & ~equal(step.power, 0))),
        sum_(builder_.reg("sum", 128)),
        gathered_(builder_.control_reg("gathered")),
        holds_power_(lanes_ > 1 ? builder_.control_reg("sum_is_power") : kLow),
        awaits_power_(lanes_ > 1 ? builder_.control_reg("awaits_power") : kLow),
        holds_hash_(builder_.control_reg("sum_is_hash")),
        frees_blocks_(builder_.control_wire("frees_blocks")) {}

  void add(ModeCircuit& mode) {
    gather(powers_of_h());
    mode.hashing = multiply();

    const Signal ends_message = named("ends_message", step_.ends & ~step_.for_key);
    const Signal takes_mask = named("takes_mask", parts_.retires & ends_message);
    const Signal holds_mask = builder_.control_reg("holds_mask");
    const Signal keeps_mask = named("keeps_mask", holds_mask & ~(holds_hash_ & parts_.tag_free));
    builder_.reset(holds_mask, parts_.reset);
    builder_.write(holds_mask, kHigh, takes_mask | keeps_mask);
    mode.can_retire = named("hash_has_room", (~gathered_ | frees_blocks_) & ~awaits_power_ &
                                                 ~(ends_message & keeps_mask));
    const InScope part(builder_, {"tag"});
    const int bits = parts_.design.cipher.tag_bits;
    mode.tag_valid = holds_hash_;
    mode.tag = sum_.top(bits) ^ builder_.delayed("tag_mask", parts_.result.top(bits), takes_mask);
    const InScope control(builder_, kControl);
    mode.tag_is_checked = builder_.delayed("mask_decrypts", step_.decrypt, takes_mask);
  }

 private:
  /// For the step's slot, from H upwards. No step follows a power until that has been stored.
  std::vector<Signal> powers_of_h() {
    const Signal starts = named("starts_power", parts_.retires & makes_power_);
    const auto held = [&](const char* name, Signal value) {
      const InScope control(builder_, kControl);
      return builder_.delayed(name, value, starts);
    };
    const Signal power = held("awaited_power", step_.power);
    const Signal slot = held("awaited_slot", step_.slot);
    if (lanes_ > 1) {
      builder_.reset(awaits_power_, parts_.reset | holds_power_);
      builder_.write(awaits_power_, starts, kHigh);
    }
    const auto slots = static_cast<std::uint64_t>(parts_.design.key_schedule.slots);
    const InScope part(builder_, kKeyStorage);
    std::vector<Signal> powers;
    for (std::uint64_t i = 0; i < lanes_; ++i) {
      const TableWrite write = i == 0 ? TableWrite{parts_.retires & step_.for_key & ~makes_power_,
                                                   step_.slot, parts_.result.top(128)}
                                      : TableWrite{holds_power_ & equal(power, i), slot, sum_};
      const std::string name = "h" + std::to_string(i + 1);
      powers.push_back(
          named(name, KeyTableColumn(builder_, "slot_" + name, slots, write, parts_.key_place)
                          .read(builder_, step_.slot)));
    }
    return powers;
  }

  /// A multiplier that has no block gets 0 for its power.
  void gather(std::vector<Signal> powers) {
    const int each = step_.has_block.bits;
    const std::uint64_t rows = lanes_ / static_cast<std::uint64_t>(each);
    const Signal has_work = mux(step_.for_key, makes_power_, step_.has_block.top(1));
    const Signal takes = named("gathers", parts_.retires & has_work);
    const Signal row = builder_.control_reg("gather_row", bits_for(rows - 1));
    const Signal closes = named(
        "closes_group",
        takes & (equal(row, rows - 1) | ~step_.has_block.bit(0) | step_.ends | step_.for_key));
    builder_.reset(row, parts_.reset | closes);
    builder_.write(row, takes, plus(row, 1));
    builder_.reset(gathered_, parts_.reset);
    builder_.write(gathered_, kHigh, closes | (gathered_ & ~frees_blocks_));

    std::vector<netlist::Table::Entry> counts{{0, 0}};
    for (int count = 1; count <= each; ++count) {
      counts.push_back(
          {netlist::low_mask(count) << (each - count), static_cast<std::uint64_t>(count - 1)});
    }
    const Signal in_row =
        each == 1 ? Signal{}
                  : table(step_.has_block, bits_for(static_cast<std::uint64_t>(each - 1)), counts);
    const Signal newest = named("newest_block", netlist::concat({row, in_row}));
    const std::vector<Signal> blocks = step_.blocks.split(128);
    for (std::uint64_t lane = 0; lane < lanes_; ++lane, powers.pop_back()) {
      const std::string number = std::to_string(lane);
      factors_.push_back(builder_.delayed("hash_block" + number, blocks[lane % blocks.size()],
                                          takes & equal(row, lane / blocks.size())));
      std::vector<netlist::Table::Entry> distances;
      for (std::uint64_t i = lane; i < lanes_; ++i) distances.push_back({i, i - lane});
      const Signal distance =
          powers.size() == 1 ? Signal{} : table(newest, bits_for(powers.size() - 1), distances);
      const InScope region(builder_, {"ghash", "hash_powers"});
      const Signal chosen = select_word(builder_, "power_for" + number, distance, powers);
      const InScope part(builder_, {"ghash"});
      const Signal power = powers_.emplace_back(builder_.reg("hash_power" + number, 128));
      builder_.write(power, takes, chosen);
      if (lane > 0) builder_.reset(power, takes & ~at_least(newest, lane));
    }
    const InScope control(builder_, kControl);
    group_ends_ = builder_.delayed("group_ends", step_.ends, takes);
    group_is_power_ = builder_.delayed("group_is_power", makes_power_, takes);
  }

  /// Each group needs the sum of the one before, so one is multiplied at a time. Returns whether
  /// one is.
  Signal multiply() {
    const bool serial = spec_.interval > Cycles{1};
    const bool at_once = !serial && spec_.extra_latency == Cycles{0};
    const Signal busy = at_once ? kLow : builder_.control_reg("multiplying");
    const Signal starts = named("multiplies", gathered_ & ~busy & (~holds_hash_ | parts_.tag_free));
    const Signal fresh = builder_.control_reg("sum_is_spent");
    {
      const InScope region(builder_, {"ghash", "hash_feedback"});
      factors_.front() = named("with_sum", factors_.front() ^ mux(fresh, constant(128, 0), sum_));
    }
    const netlist::Results products = builder_.instance(ghash_product_module(spec_), "multiplier",
                                                        {{"rst", parts_.reset},
                                                         {"start", starts},
                                                         {"factor", netlist::concat(factors_)},
                                                         {"h", netlist::concat(powers_)}},
                                                        spec_.lanes);
    {
      const InScope region(builder_, {"ghash", "hash_sum"});
      const Signal sum = named("new_sum", xor_of(products["y"].split(128)));
      const InScope control(builder_, kControl);
      done_ = builder_.wire("multiplied", 1);
      builder_.drive(done_, at_once ? starts : products["done"].bit(0));
      builder_.write(sum_, done_, sum);
    }
    const InScope control(builder_, kControl);
    builder_.drive(frees_blocks_, serial ? done_ : starts);
    const auto when_done = [&](const char* name, Signal flag) {
      return at_once || serial ? flag : builder_.delayed(name, flag, starts);
    };
    const Signal ends = when_done("product_ends", group_ends_);
    const Signal is_power = when_done("product_is_power", group_is_power_);
    if (!at_once) {
      builder_.reset(busy, parts_.reset | done_);
      builder_.write(busy, starts, kHigh);
    }
    builder_.reset(fresh, parts_.reset, 1);
    builder_.write(fresh, done_, ends);
    builder_.reset(holds_hash_, parts_.reset);
    builder_.write(holds_hash_, kHigh,
                   (done_ & ends & ~is_power) | (holds_hash_ & ~parts_.tag_free));
    if (lanes_ > 1) {
      builder_.reset(holds_power_, parts_.reset);
      builder_.write(holds_power_, kHigh, done_ & is_power);
    }
    return starts | busy;
  }

  EngineParts& parts_;
  Builder& builder_;
  const GhashSpec& spec_;
  const GhashStep& step_;
  std::uint64_t lanes_;
  Signal makes_power_;
  Signal sum_;
  Signal gathered_;
  Signal holds_power_;
  Signal awaits_power_;
  Signal holds_hash_;
  Signal frees_blocks_;
  Signal done_;
  /// The gathered group: for each multiplier its block and its power, and what kind it is.
  std::vector<Signal> factors_;
  std::vector<Signal> powers_;
  Signal group_ends_;
  Signal group_is_power_;
};

}  // namespace

void add_ghash_unit(EngineParts& parts, const GhashStep& step, ModeCircuit& mode) {
  parts.builder.section("ghash", "GHASH, and the powers of H for each key.");
  const InScope part(parts.builder, {"ghash"});
  GhashUnit(parts, step).add(mode);
}

}  // namespace aessim::circuits
