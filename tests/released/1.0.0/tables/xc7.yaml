# Fitted by `aessim characterize`. docs/cost-model.md explains each row.
version: 1
name: xc7
description: "Xilinx 7 series, in 6-input LUTs and 36 Kb block RAMs"
flow: "Yosys synth_xilinx -family xc7 -flatten -noiopad -noclkbuf -abc9 -nobram; timed at an assumed 0.12 ns a LUT and 0.55 ns a net"
clock: estimated
columns: [luts, ffs, brams, ns]
prices:
  register_bit:       [0.000, 1.000, 0.000, 0.550]
  plain_register_bit: [0.000, 1.000, 0.000, 0.000]
  xor_bit:            [0.895, 0.000, 0.000, 0.640]
  mux_bit:            [0.750, 0.000, 0.000, 0.713]
  merged_mux_bit:     [0.000, 0.000, 0.000, 0.281]
  wide_mux_input:     [0.375, 0.000, 0.000, 0.447]
  wide_select:        [0.000, 0.000, 0.000, 0.531]
  handshake:          [1.283, 0.000, 0.000, 0.552]
  counter_bit:        [0.200, 0.000, 0.000, 0.670]
  sbox:               [33.165, 0.000, 0.000, 1.026]
  dual_sbox:          [79.658, 0.000, 0.000, 2.410]
  ram_sbox:           [0.000, 0.000, 0.500, 2.021]
  dual_ram_sbox:      [0.000, 0.000, 0.500, 1.850]
  t_table:            [42.049, 0.000, 0.000, 1.070]
  inverse_t_table:    [124.000, 0.000, 0.000, 1.070]
  t_sum:              [31.742, 0.000, 0.000, 0.670]
  tower_map:          [8.069, 0.000, 0.000, 0.719]
  dual_tower_map:     [12.666, 0.000, 0.000, 0.520]
  tower_norm:         [16.550, 0.000, 0.000, 1.300]
  tower_invert:       [4.017, 0.000, 0.000, 0.672]
  tower_multiply:     [18.348, 0.000, 0.000, 1.345]
  mix_column:         [37.216, 0.000, 0.000, 1.439]
  inverse_mix_column: [78.866, 0.000, 0.000, 2.885]
  dual_mix_column:    [88.658, 0.000, 0.000, 2.098]
  ghash_row:          [71.933, 0.000, 0.000, 0.459]
