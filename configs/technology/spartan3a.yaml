# Fitted by `aessim characterize`. docs/cost-model.md explains each row.
version: 2
name: spartan3a
description: "Xilinx Spartan-3A, in 4-input LUTs and 18 Kb block RAMs"
flow: "Yosys synth_xilinx -family xc3sa -flatten -noiopad -noclkbuf -nowidelut -nobram; timed at an assumed 0.65 ns a LUT and 0.7 ns a net"
clock: estimated
lut_inputs: 4
columns: [luts, ffs, brams, ns]
prices:
  register_bit:       [0.000, 1.000, 0.000, 0.503]
  plain_register_bit: [0.000, 1.000, 0.000, 0.000]
  enable:             [0.000, 0.000, 0.000, 0.000]
  fan_out:            [0.000, 0.000, 0.000, 0.000]
  memory_mux:         [2.121, 0.000, 0.000, 1.100]
  lut:                [0.994, 0.000, 0.000, 1.040]
  slack:              [0.000, 0.000, 0.000, 0.000]
  sbox:               [266.630, 0.000, 0.000, 8.272]
  inv_sbox:           [269.000, 0.000, 0.000, 7.097]
  dual_sbox:          [523.369, 0.000, 0.000, 8.447]
  to_tower:           [8.998, 0.000, 0.000, 3.043]
  inv_to_tower:       [9.000, 0.000, 0.000, 3.047]
  dual_to_tower:      [21.000, 0.000, 0.000, 3.047]
  tower_norm:         [18.993, 0.000, 0.000, 4.390]
  tower_invert:       [4.000, 0.000, 0.000, 1.695]
  tower_multiply:     [23.988, 0.000, 0.000, 3.043]
  from_tower:         [8.998, 0.000, 0.000, 3.043]
  inv_from_tower:     [8.000, 0.000, 0.000, 1.697]
  dual_from_tower:    [19.000, 0.000, 0.000, 4.397]
  ram_sbox:           [0.000, 0.000, 1.000, 2.500]
  inv_ram_sbox:       [0.000, 0.000, 1.000, 2.500]
  dual_ram_sbox:      [0.000, 0.000, 1.000, 2.500]
  t_table:            [375.874, 0.000, 0.000, 7.097]
  inv_t_table:        [962.000, 0.000, 0.000, 7.097]
  dual_t_table:       [1500.000, 0.000, 0.000, 8.447]
  mix_column:         [58.081, 0.000, 0.000, 3.033]
  inv_mix_column:     [96.000, 0.000, 0.000, 5.747]
  dual_mix_column:    [105.004, 0.000, 0.000, 5.791]
  mux4_bit:           [1.999, 0.000, 0.000, 3.055]
  ghash_row:          [96.111, 0.000, 0.000, 1.054]
