# Fitted by `aessim characterize`. docs/cost-model.md explains each row.
version: 2
name: osu018
description: "The OSU 0.18 um standard cells, in NAND2 gate equivalents"
flow: "Yosys synth -flatten -noabc, then ABC with every net buffered; timed by OpenSTA without wires"
clock: unrouted
columns: [gate_equivalents, ns]
prices:
  register_bit:       [6.895, 0.345]
  plain_register_bit: [3.987, 0.000]
  enable:             [0.000, 0.000]
  fan_out:            [0.000, 0.032]
  memory_mux:         [5.789, 0.449]
  xor_bit:            [1.883, 0.216]
  mux_bit:            [2.240, 0.087]
  gate:               [1.023, 0.032]
  table_gate:         [4.117, 0.233]
  sbox:               [640.105, 1.120]
  inv_sbox:           [591.806, 1.259]
  dual_sbox:          [1125.491, 1.458]
  to_tower:           [31.640, 0.572]
  inv_to_tower:       [35.030, 0.675]
  dual_to_tower:      [73.211, 0.687]
  tower_norm:         [89.341, 0.910]
  tower_invert:       [29.719, 0.535]
  tower_multiply:     [112.516, 0.677]
  from_tower:         [32.976, 0.779]
  inv_from_tower:     [31.376, 0.589]
  dual_from_tower:    [73.711, 0.776]
  t_table:            [800.925, 1.310]
  inv_t_table:        [1890.733, 1.386]
  dual_t_table:       [2853.547, 1.635]
  mix_column:         [279.310, 0.848]
  inv_mix_column:     [383.572, 1.693]
  dual_mix_column:    [391.567, 1.509]
  mux4_bit:           [6.474, 0.386]
  ghash_row:          [417.639, 0.270]
