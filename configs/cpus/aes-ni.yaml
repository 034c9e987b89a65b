# AES instructions on 128-bit registers: independent blocks overlap, and chained ones cannot.
#
# The figures are from `aessim calibrate --code aes-ni` on an idle two-CPU virtual machine (Ice Lake).
# What it found of shared cores and memory belongs to that machine, and is left out.
# One instruction does a whole round, so each transformation has a quarter of it.
version: 1
source: "aessim calibrate, AES-NI on Intel(R) Xeon(R) Processor @ 2.60GHz, 2 CPUs; other load 1.5%; median error on held-out runs 2.2%"
clock: 3180 MHz
cores: 2
costs:
  sub_bytes: 0.135487
  shift_rows: 0.135487
  mix_columns: 0.135487
  add_round_key: 0.135487
  decrypt:
    sub_bytes: 0.139988
    shift_rows: 0.139988
    mix_columns: 0.139988
    add_round_key: 0.139988
  latency:
    sub_bytes: 0.874791
    shift_rows: 0.874791
    mix_columns: 0.874791
    add_round_key: 0.874791
  ghash: 10.4527
  key_expansion: 783.418
  startup: 154.731
  spawn: 38418.8
  wake: 46468.9
  dispatch: 257.804
  handoff: 118.808
  context_switch: 414.403
  # XTS's and a pool's costs are from the same command on a two-CPU virtual machine (AMD EPYC).
  tweak: 2.11788
  dequeue: 14.1308
  queue_lock: 322.402
  resume: 62056.6
