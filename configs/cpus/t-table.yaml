# Software AES with T-tables: a round is 16 look-ups of 32 bits, and GHASH has a table too.
#
# Every figure is from `aessim calibrate --code t-table` on a two-CPU virtual machine (AMD EPYC).
# What it found of shared cores and memory belongs to that machine, and is left out.
# One look-up does several transformations, so each has a quarter of a round.
version: 1
source: "aessim calibrate, T-table AES on AMD EPYC, 2 CPUs; other load 5.7%; median error on held-out runs 4.3%"
clock: 3690 MHz
cores: 2
costs:
  sub_bytes: 5.39951
  shift_rows: 5.39951
  mix_columns: 5.39951
  add_round_key: 5.39951
  decrypt:
    sub_bytes: 5.23102
    shift_rows: 5.23102
    mix_columns: 5.23102
    add_round_key: 5.23102
  latency:
    sub_bytes: 6.32044
    shift_rows: 6.32044
    mix_columns: 6.32044
    add_round_key: 6.32044
  ghash: 208.446
  tweak: 57.4316
  key_expansion: 1016.83
  spawn: 41298.9
  wake: 167677.0
  dispatch: 150.984
  handoff: 119.431
  context_switch: 1513.89
  dequeue: 46.9777
  queue_lock: 92.7358
  resume: 32908.8
