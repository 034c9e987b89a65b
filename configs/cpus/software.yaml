# Table-based software AES, one transformation at a time. The default CPU.
#
# The figures are from `aessim calibrate` on an idle two-CPU virtual machine (Ice Lake).
# What it found of shared cores and memory belongs to that machine, and is left out.
version: 1
source: "aessim calibrate, software AES on Intel(R) Xeon(R) Processor @ 2.60GHz, 2 CPUs; other load 0.1%; median error on held-out runs 2.1%"
clock: 3290 MHz
cores: 2
costs:
  sub_bytes: 34.5227
  shift_rows: 15.7939
  mix_columns: 46.6496
  add_round_key: 9.8467
  decrypt:
    sub_bytes: 40.2564
    shift_rows: 15.3494
    mix_columns: 44.639
    add_round_key: 9.46262
  latency:
    sub_bytes: 35.743
    shift_rows: 16.3522
    mix_columns: 48.2986
    add_round_key: 10.1948
  ghash: 851.057
  key_expansion: 750.778
  startup: 221.866
  spawn: 36031.8
  wake: 41587.2
  dispatch: 284.409
  handoff: 157.987
  context_switch: 566.991
  # A pool's costs are from the same command on a two-CPU virtual machine (AMD EPYC, 3.67 GHz).
  dequeue: 85.1639
  queue_lock: 207.249
  resume: 10445.4
