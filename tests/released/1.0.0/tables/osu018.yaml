# Fitted by `aessim characterize`. docs/cost-model.md explains each row.
version: 1
name: osu018
description: "The OSU 0.18 um standard cells, in NAND2 gate equivalents"
flow: "Yosys synth -flatten -noabc, then ABC with every net buffered; timed by OpenSTA without wires"
clock: unrouted
columns: [gate_equivalents, ns]
prices:
  register_bit:       [6.649, 0.322]
  plain_register_bit: [4.101, 0.000]
  xor_bit:            [1.551, 0.362]
  mux_bit:            [2.323, 0.439]
  merged_mux_bit:     [2.035, 0.030]
  wide_mux_input:     [1.806, 0.254]
  wide_select:        [0.000, 0.390]
  handshake:          [2.942, 0.281]
  counter_bit:        [2.526, 0.668]
  sbox:               [642.150, 1.339]
  dual_sbox:          [1118.997, 1.432]
  ram_sbox:           [670.438, 1.248]
  dual_ram_sbox:      [1162.163, 1.493]
  t_table:            [780.230, 1.470]
  inverse_t_table:    [1836.276, 1.429]
  t_sum:              [235.664, 0.588]
  tower_map:          [35.987, 0.710]
  dual_tower_map:     [77.163, 0.803]
  tower_norm:         [88.455, 0.802]
  tower_invert:       [28.247, 0.567]
  tower_multiply:     [115.255, 0.707]
  mix_column:         [280.870, 0.875]
  inverse_mix_column: [381.506, 1.618]
  dual_mix_column:    [386.660, 1.522]
  ghash_row:          [453.776, 0.221]
