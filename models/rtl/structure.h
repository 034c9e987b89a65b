#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "models/design/design.h"
#include "models/design/layout.h"

/// A lane as registers and the logic between them. The Verilog is written from this, and the cost
/// model counts it, so the two cannot drift apart.
namespace aessim::rtl {

/// Beyond this many, the cells of a very deep stage are counted and not listed.
inline constexpr std::uint64_t kMostCellsInStage = 64;

/// Which way a piece of logic works. With `both`, a `decrypt` signal chooses.
enum class Ways { forward, inverse, both };

/// The smallest pieces of a round: a register can stand between any two.
enum class Op {
  shift_rows,
  lookup,    ///< An S-box as a table.
  t_lookup,  ///< A table of the S-box times MixColumns' coefficients.
  to_tower,  ///< This and the next four are the composite S-box.
  norm,
  invert,
  multiply,
  from_tower,
  t_sum,  ///< MixColumns, from the entries of `t_lookup`.
  mix,
  mix_add_key,  ///< One piece, so that the inverse cipher can add its key first, unmixed.
  add_key,
};

constexpr bool substitutes(Op op) { return op >= Op::lookup && op <= Op::from_tower; }
constexpr bool starts_sbox(Op op) { return op >= Op::lookup && op <= Op::to_tower; }
constexpr bool adds_key(Op op) { return op >= Op::mix_add_key; }

/// How many bits stand for a byte of the state after `op`.
int bits_after(Op op, Ways ways);

struct Step {
  Op op = Op::add_key;
  int round_offset = 0;
  /// A register follows inside the cell, as wide as one slice.
  bool cut = false;
};

/// What a cell's register holds of a block.
struct Cargo {
  int state_bits = 128;
  /// The key schedule's SubWord. It passes S-boxes beside the state, and so is cut where they are.
  int sub_word_bits = 0;
  bool window = false;  ///< The last Nk words of a key schedule that runs on the fly.
  bool origin = false;  ///< Where a forked schedule's other branch starts.
  bool lap = false;
  bool direction = false;
  bool age = false;   ///< Cycles since the block entered the core.
  bool stay = false;  ///< Cycles since it entered the stage.
};

/// Logic and the register that closes it: one place for one block. A stage is one or more cells.
struct Cell {
  std::string name;
  StageRole role = StageRole::round;
  std::vector<Step> steps;
  /// The first round that it works on, for each lap of the loop.
  std::vector<int> rounds;
  /// The state shifts through the logic in this many pieces.
  int slices = 1;
  /// Cycles from taking a block to offering it.
  std::uint64_t hold = 1;
  /// Above 1, it stands for a run of bare registers that is too long to list.
  std::uint64_t copies = 1;
  Cargo cargo;
  bool in_loop = false;
  bool ends_lap = false;
  bool ends_stage = false;
  /// It is among cells that hold one block between them, which therefore share registers.
  bool alone = false;
  /// The block is not offered before its `stay` reaches this.
  std::uint64_t least_stay = 0;
  /// Nor before its `age` reaches this, by lap. Empty if it never waits for a key.
  std::vector<std::uint64_t> least_age;

  [[nodiscard]] int inner_cuts() const;
  [[nodiscard]] bool has(bool (*kind)(Op)) const;
  [[nodiscard]] bool shares_state() const { return alone && ends_stage && cargo.state_bits == 128; }
};

/// In a link, the core's input or output.
inline constexpr std::size_t kPort = SIZE_MAX;

/// A way from one cell to another.
struct Link {
  enum class When { always, last_lap, earlier_laps };

  std::size_t from = kPort;
  std::size_t to = kPort;
  When when = When::always;
  bool closes_loop = false;
  bool whitens = false;
  bool takes_slot = false;
  bool frees_slot = false;
};

struct Structure {
  int rounds = 10;
  int key_bits = 128;
  Ways ways = Ways::forward;
  SboxStyle sbox = SboxStyle::lut;
  KeyScheduleSpec keys;
  bool forked = false;
  /// Before a new key's first block; 0 if the core never waits for that.
  std::uint64_t setup_cycles = 0;
  SlotLayout slots;
  std::vector<Cell> cells;
  /// Of two links into a cell, the earlier carries the older block, and wins.
  std::vector<Link> links;

  [[nodiscard]] bool on_the_fly() const { return keys.timing == KeyTiming::on_the_fly; }
  /// Whether it is a pipeline that only its output can hold up. Its cells then stall as one, which
  /// spares a chain of handshakes that would set the clock of a deep one.
  [[nodiscard]] bool in_lockstep() const;
  [[nodiscard]] std::vector<const Link*> links_into(std::size_t cell) const;
  /// Whether a cell's logic starts from one register, with no multiplexer or whitening between.
  [[nodiscard]] bool reads_one_register(std::size_t cell) const;
};

/// One lane of a hardware design, built for the longest key that it supports.
Structure structure_of(const Design& design);

/// Whether T-table entries can reach their sums. If not, the structure has plain tables.
bool fits_t_tables(const HardwareSpec& hardware);

/// The bits of a counter that reaches `most`.
int bits_for(std::uint64_t most);

}  // namespace aessim::rtl
