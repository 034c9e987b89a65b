# Fitted by `aessim characterize`. docs/cost-model.md explains each row.
version: 1
name: ice40
description: "Lattice iCE40 HX, in 4-input LUTs and 4 Kb block RAMs"
flow: "Yosys synth_ice40 -nobram; placed and routed by nextpnr on an HX8K"
clock: routed
columns: [luts, ffs, brams, ns]
prices:
  register_bit:       [0.000, 1.000, 0.000, 0.763]
  plain_register_bit: [0.000, 1.000, 0.000, 0.000]
  xor_bit:            [0.984, 0.000, 0.000, 0.808]
  mux_bit:            [0.990, 0.000, 0.000, 1.135]
  merged_mux_bit:     [0.287, 0.000, 0.000, 1.431]
  wide_mux_input:     [0.655, 0.000, 0.000, 1.230]
  wide_select:        [1.122, 0.000, 0.000, 0.157]
  handshake:          [1.000, 0.000, 0.000, 2.109]
  counter_bit:        [1.398, 0.000, 0.000, 2.558]
  sbox:               [263.056, 0.000, 0.000, 8.743]
  dual_sbox:          [517.302, 0.000, 0.000, 7.847]
  ram_sbox:           [0.000, 0.000, 1.000, 2.810]
  dual_ram_sbox:      [0.000, 0.000, 1.000, 2.439]
  t_table:            [376.000, 0.000, 0.000, 6.461]
  inverse_t_table:    [954.000, 0.000, 0.000, 7.644]
  t_sum:              [48.000, 0.000, 0.000, 1.799]
  tower_map:          [8.947, 0.000, 0.000, 2.011]
  dual_tower_map:     [21.976, 0.000, 0.000, 1.843]
  tower_norm:         [17.575, 0.000, 0.000, 3.835]
  tower_invert:       [3.990, 0.000, 0.000, 0.867]
  tower_multiply:     [23.622, 0.000, 0.000, 2.483]
  mix_column:         [59.256, 0.000, 0.000, 1.837]
  inverse_mix_column: [94.508, 0.000, 0.000, 4.267]
  dual_mix_column:    [106.557, 0.000, 0.000, 4.581]
  ghash_row:          [88.585, 0.000, 0.000, 1.307]
