# Fitted by `aessim characterize`. docs/cost-model.md explains each row.
version: 2
name: sg13g2
description: "IHP's SG13G2 130 nm standard cells, in NAND2 gate equivalents"
flow: "Yosys synth -flatten -noabc, then ABC with every net buffered; timed by OpenSTA without wires"
clock: unrouted
tools: "sta 2.0.17, yosys 0.23"
columns: [gate_equivalents, ns]
prices:
  register_bit:       [9.845, 0.123]
  plain_register_bit: [6.670, 0.000]
  enable:             [0.000, 0.602]
  fan_out:            [0.000, 0.069]
  memory_mux:         [6.392, 0.308]
  xor_bit:            [1.546, 0.187]
  mux_bit:            [2.812, 0.132]
  gate:               [1.654, 0.005]
  table_gate:         [2.525, 0.354]
  boundary:           [0.000, 0.000]
  sbox:               [667.578, 1.505]
  inv_sbox:           [623.589, 1.672]
  dual_sbox:          [1117.829, 1.723]
  sbox_quarters:      [623.657, 1.419]
  inv_sbox_quarters:  [606.770, 1.392]
  dual_sbox_quarters: [1117.688, 1.330]
  to_tower:           [28.677, 0.734]
  inv_to_tower:       [29.283, 0.826]
  dual_to_tower:      [75.652, 0.790]
  tower_norm:         [84.065, 1.062]
  tower_invert:       [28.513, 0.694]
  tower_multiply:     [101.644, 0.806]
  from_tower:         [28.426, 0.910]
  inv_from_tower:     [25.282, 0.716]
  dual_from_tower:    [77.153, 0.959]
  t_table:            [821.237, 1.764]
  inv_t_table:        [1977.771, 1.821]
  dual_t_table:       [2852.658, 1.843]
  t_table_quarters:   [783.259, 1.587]
  inv_t_table_quarters: [1860.720, 1.552]
  dual_t_table_quarters: [2762.410, 1.624]
  compact_sbox:       [222.275, 5.252]
  inv_compact_sbox:   [210.265, 5.503]
  dual_compact_sbox:  [304.600, 6.534]
  mix_column:         [225.063, 0.992]
  inv_mix_column:     [335.407, 1.878]
  dual_mix_column:    [348.207, 1.630]
  mux4_bit:           [6.261, 0.149]
  ghash_row:          [380.250, 0.320]
  product16:          [899.101, 0.999]
  ghash_reduce:       [1184.859, 0.924]
  gf4_product:        [16.138, 0.327]
  gf16_product:       [59.025, 0.749]
energy:  # docs/energy.md explains these.
  clock_bit:            0.03093
  clock_gate:           0.02781
  register_input:       0.003063
  gated_input:          0.004954
  register_output:      0.02484
  xor_input:            0.003121
  xor_output:           0.01372
  mux_input:            0.001894
  mux_output:           0.009339
  gate_input:           0.001724
  gate_output:          0.002234
  logic_leakage:        0.0971
  register_leakage:     0.5763
  glitches:
    race:               1.250
    passed:             0.800
    own_growth:         2.750
    depth_growth:       0.350
    inside:             0.900
  modules:
    sbox:               [2.616, 0.813, 62]
    inv_sbox:           [2.474, 0.774, 57.41]
    dual_sbox:          [4.384, 0.852, 101.3]
    sbox_quarters:      [2.483, 0.324, 61.48]
    inv_sbox_quarters:  [2.343, 0.323, 58.32]
    dual_sbox_quarters: [4.134, 0.359, 105.9]
    to_tower:           [0.1131, 0.295, 2.674]
    inv_to_tower:       [0.122, 0.378, 2.687]
    dual_to_tower:      [0.2645, 0.252, 7.629]
    tower_norm:         [0.3144, 0.204, 8.249]
    tower_invert:       [0.0971, 0.057, 2.48]
    tower_multiply:     [0.3484, 0.251, 9.783]
    from_tower:         [0.1166, 0.304, 2.632]
    inv_from_tower:     [0.0885, 0.150, 2.287]
    dual_from_tower:    [0.2681, 0.212, 7.878]
    t_table:            [3.343, 0.771, 75.44]
    inv_t_table:        [7.883, 0.700, 179.7]
    dual_t_table:       [11.46, 0.680, 256.7]
    t_table_quarters:   [3.147, 0.476, 71.26]
    inv_t_table_quarters: [7.234, 0.392, 171.1]
    dual_t_table_quarters: [10.05, 0.355, 251.3]
    compact_sbox:       [2.483, 3.664, 20.32]
    inv_compact_sbox:   [3.374, 4.731, 20.23]
    dual_compact_sbox:  [3.997, 3.793, 28.76]
    mix_column:         [0.9073, 0.385, 21.51]
    inv_mix_column:     [2.081, 1.072, 31.82]
    dual_mix_column:    [1.702, 0.806, 32.85]
    ghash_row:          [1.827, 0.243, 35]
    product16:          [3.43, 0.215, 99.48]
    ghash_reduce:       [5.143, 0.774, 111.8]
    gf4_product:        [0.05202, 0.180, 1.477]
    gf16_product:       [0.2214, 0.530, 5.48]
