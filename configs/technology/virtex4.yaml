# Fitted by `aessim characterize`. docs/cost-model.md explains each row.
version: 2
name: virtex4
description: "Xilinx Virtex-4, in 4-input LUTs and 18 Kb block RAMs"
flow: "Yosys synth_xilinx -family xc4v -flatten -noiopad -noclkbuf -nowidelut -nobram; timed at an assumed 0.2 ns a LUT and 0.5 ns a net"
clock: estimated
lut_inputs: 4
columns: [luts, ffs, brams, ns]
prices:
  register_bit:       [0.000, 1.000, 0.000, 0.368]
  plain_register_bit: [0.000, 1.000, 0.000, 0.000]
  enable:             [0.000, 0.000, 0.000, 0.000]
  fan_out:            [0.000, 0.000, 0.000, 0.000]
  memory_mux:         [2.116, 0.000, 0.000, 0.625]
  lut:                [0.987, 0.000, 0.000, 0.540]
  slack:              [0.000, 0.000, 0.000, 0.000]
  sbox:               [268.104, 0.000, 0.000, 4.286]
  inv_sbox:           [269.000, 0.000, 0.000, 3.682]
  dual_sbox:          [533.000, 0.000, 0.000, 4.382]
  to_tower:           [9.001, 0.000, 0.000, 1.580]
  inv_to_tower:       [9.000, 0.000, 0.000, 1.582]
  dual_to_tower:      [21.000, 0.000, 0.000, 1.582]
  tower_norm:         [19.003, 0.000, 0.000, 2.278]
  tower_invert:       [4.000, 0.000, 0.000, 0.881]
  tower_multiply:     [24.005, 0.000, 0.000, 1.580]
  from_tower:         [9.001, 0.000, 0.000, 1.580]
  inv_from_tower:     [8.000, 0.000, 0.000, 0.882]
  dual_from_tower:    [19.000, 0.000, 0.000, 2.282]
  ram_sbox:           [0.000, 0.000, 1.000, 2.100]
  inv_ram_sbox:       [0.000, 0.000, 1.000, 2.100]
  dual_ram_sbox:      [0.000, 0.000, 1.000, 2.100]
  t_table:            [374.009, 0.000, 0.000, 3.682]
  inv_t_table:        [960.000, 0.000, 0.000, 3.682]
  dual_t_table:       [1486.000, 0.000, 0.000, 4.382]
  mix_column:         [58.093, 0.000, 0.000, 1.574]
  inv_mix_column:     [96.000, 0.000, 0.000, 2.982]
  dual_mix_column:    [104.971, 0.000, 0.000, 3.006]
  mux4_bit:           [2.000, 0.000, 0.000, 1.586]
  ghash_row:          [95.444, 0.000, 0.000, 0.547]
