# Fitted by `aessim characterize`. docs/cost-model.md explains each row.
version: 2
name: xc7
description: "Xilinx 7 series, in 6-input LUTs and 36 Kb block RAMs"
flow: "Yosys synth_xilinx -family xc7 -flatten -noiopad -noclkbuf -abc9 -nobram; timed at an assumed 0.12 ns a LUT and 0.55 ns a net"
clock: estimated
lut_inputs: 6
columns: [luts, ffs, brams, ns]
prices:
  register_bit:       [0.000, 1.000, 0.000, 0.529]
  plain_register_bit: [0.000, 1.000, 0.000, 0.000]
  enable:             [0.000, 0.000, 0.000, 0.268]
  fan_out:            [0.000, 0.000, 0.000, 0.000]
  memory_mux:         [1.010, 0.000, 0.000, 0.609]
  lut:                [0.998, 0.000, 0.000, 0.680]
  slack:              [0.000, 0.000, 0.000, 0.096]
  sbox:               [31.978, 0.000, 0.000, 1.078]
  inv_sbox:           [32.173, 0.000, 0.000, 1.091]
  dual_sbox:          [84.052, 0.000, 0.000, 2.231]
  to_tower:           [8.002, 0.000, 0.000, 0.697]
  inv_to_tower:       [7.989, 0.000, 0.000, 0.688]
  dual_to_tower:      [14.000, 0.000, 0.000, 1.361]
  tower_norm:         [15.965, 0.000, 0.000, 1.368]
  tower_invert:       [3.998, 0.000, 0.000, 0.694]
  tower_multiply:     [17.955, 0.000, 0.000, 1.368]
  from_tower:         [8.002, 0.000, 0.000, 0.697]
  inv_from_tower:     [7.989, 0.000, 0.000, 0.688]
  dual_from_tower:    [12.000, 0.000, 0.000, 1.361]
  ram_sbox:           [0.000, 0.000, 0.500, 2.431]
  inv_ram_sbox:       [0.000, 0.000, 0.500, 2.400]
  dual_ram_sbox:      [0.000, 0.000, 0.500, 2.400]
  t_table:            [43.471, 0.000, 0.000, 1.091]
  inv_t_table:        [123.963, 0.000, 0.000, 1.091]
  dual_t_table:       [247.900, 0.000, 0.000, 2.219]
  mix_column:         [36.020, 0.000, 0.000, 1.361]
  inv_mix_column:     [82.290, 0.000, 0.000, 2.673]
  dual_mix_column:    [91.272, 0.000, 0.000, 2.760]
  mux4_bit:           [0.997, 0.000, 0.000, 0.679]
  ghash_row:          [68.347, 0.000, 0.000, 0.487]
