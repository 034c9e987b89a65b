# Fitted by `aessim characterize`. docs/cost-model.md explains each row.
version: 2
name: ecp5
description: "Lattice ECP5, in 4-input LUTs and 18 Kb block RAMs"
flow: "Yosys synth_ecp5 -nowidelut -nobram; placed and routed by nextpnr on an LFE5U-25F-6"
clock: routed
lut_inputs: 4
packing: separate
columns: [luts, ffs, brams, ns]
prices:
  register_bit:       [0.000, 1.000, 0.000, 0.696]
  plain_register_bit: [0.000, 1.000, 0.000, 0.000]
  enable:             [0.000, 0.000, 0.000, 0.000]
  fan_out:            [0.000, 0.000, 0.000, 0.000]
  memory_mux:         [2.069, 0.000, 0.000, 0.892]
  lut:                [1.001, 0.000, 0.000, 0.941]
  slack:              [0.000, 0.000, 0.000, 0.000]
  sbox:               [274.208, 0.000, 0.000, 6.438]
  inv_sbox:           [261.000, 0.000, 0.000, 5.475]
  dual_sbox:          [538.062, 0.000, 0.000, 6.698]
  to_tower:           [8.999, 0.000, 0.000, 1.683]
  inv_to_tower:       [9.000, 0.000, 0.000, 1.897]
  dual_to_tower:      [21.000, 0.000, 0.000, 2.028]
  tower_norm:         [18.992, 0.000, 0.000, 2.593]
  tower_invert:       [4.000, 0.000, 0.000, 1.105]
  tower_multiply:     [23.988, 0.000, 0.000, 2.204]
  from_tower:         [8.999, 0.000, 0.000, 1.856]
  inv_from_tower:     [8.000, 0.000, 0.000, 1.088]
  dual_from_tower:    [19.000, 0.000, 0.000, 2.758]
  ram_sbox:           [0.000, 0.000, 1.000, 6.487]
  inv_ram_sbox:       [0.000, 0.000, 1.000, 6.487]
  dual_ram_sbox:      [0.000, 0.000, 1.000, 6.487]
  t_table:            [383.772, 0.000, 0.000, 5.970]
  inv_t_table:        [970.000, 0.000, 0.000, 6.239]
  dual_t_table:       [1497.000, 0.000, 0.000, 7.688]
  compact_sbox:       [70.000, 0.000, 0.000, 10.389]
  inv_compact_sbox:   [66.000, 0.000, 0.000, 10.048]
  dual_compact_sbox:  [87.000, 0.000, 0.000, 13.228]
  mix_column:         [57.944, 0.000, 0.000, 2.442]
  inv_mix_column:     [95.987, 0.000, 0.000, 4.074]
  dual_mix_column:    [105.010, 0.000, 0.000, 4.145]
  mux4_bit:           [1.996, 0.000, 0.000, 2.256]
  ghash_row:          [96.111, 0.000, 0.000, 0.866]
  product16:          [177.000, 0.000, 0.000, 3.569]
  ghash_reduce:       [251.000, 0.000, 0.000, 2.195]
  lut_ram_16x4:       [6.000, 0.000, 0.000, 1.888]
  block_ram_512x36:   [0.000, 0.000, 1.000, 6.914]
  block_ram_1024x18:  [0.000, 0.000, 1.000, 6.911]
  block_ram_2048x9:   [0.000, 0.000, 1.000, 6.877]
