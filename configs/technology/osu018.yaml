# Fitted by `aessim characterize`. docs/cost-model.md explains each row.
version: 2
name: osu018
description: "The OSU 0.18 um standard cells, in NAND2 gate equivalents"
flow: "Yosys synth -flatten -noabc, then ABC with every net buffered; timed by OpenSTA without wires"
clock: unrouted
tools: "sta 2.0.17, yosys 0.23"
columns: [gate_equivalents, ns]
prices:
  register_bit:       [6.914, 0.388]
  plain_register_bit: [3.949, 0.000]
  enable:             [0.000, 0.000]
  fan_out:            [0.000, 0.057]
  memory_mux:         [6.042, 0.467]
  xor_bit:            [1.829, 0.155]
  mux_bit:            [2.332, 0.082]
  gate:               [0.627, 0.022]
  table_gate:         [2.821, 0.319]
  boundary:           [0.000, 0.030]
  sbox:               [631.500, 1.178]
  inv_sbox:           [585.136, 1.217]
  dual_sbox:          [1124.644, 1.340]
  sbox_quarters:      [558.671, 1.162]
  inv_sbox_quarters:  [531.530, 1.148]
  dual_sbox_quarters: [1039.816, 1.032]
  to_tower:           [31.759, 0.540]
  inv_to_tower:       [35.751, 0.632]
  dual_to_tower:      [73.909, 0.571]
  tower_norm:         [88.994, 0.885]
  tower_invert:       [30.019, 0.503]
  tower_multiply:     [111.846, 0.645]
  from_tower:         [33.082, 0.736]
  inv_from_tower:     [32.089, 0.546]
  dual_from_tower:    [74.409, 0.660]
  t_table:            [804.053, 1.267]
  inv_t_table:        [1889.188, 1.364]
  dual_t_table:       [2852.536, 1.416]
  t_table_quarters:   [684.357, 1.175]
  inv_t_table_quarters: [1616.616, 1.227]
  dual_t_table_quarters: [2620.378, 1.163]
  compact_sbox:       [231.858, 4.329]
  inv_compact_sbox:   [287.191, 4.970]
  dual_compact_sbox:  [309.492, 5.645]
  mix_column:         [283.665, 0.841]
  inv_mix_column:     [383.932, 1.546]
  dual_mix_column:    [394.782, 1.353]
  mux4_bit:           [6.729, 0.202]
  ghash_row:          [418.554, 0.259]
  product16:          [867.264, 0.915]
  ghash_reduce:       [1354.582, 0.783]
  gf4_product:        [18.103, 0.204]
  gf16_product:       [69.915, 0.585]
energy:  # docs/energy.md explains these.
  clock_bit:            0.2016
  clock_gate:           0.2458
  register_input:       0.1123
  gated_input:          0.09621
  register_output:      0.004377
  xor_input:            0.04276
  xor_output:           0.1202
  mux_input:            0.01812
  mux_output:           0.09456
  gate_input:           0.01099
  gate_output:          0.02361
  logic_leakage:        0.04356
  register_leakage:     0.2009
  glitches:
    race:               1.300
    passed:             0.800
    own_growth:         2.150
    depth_growth:       0.200
    inside:             0.950
  modules:
    sbox:               [31.76, 0.992, 29.38]
    inv_sbox:           [30.96, 1.018, 27.4]
    dual_sbox:          [56.04, 0.999, 51.73]
    sbox_quarters:      [28.4, 0.539, 26.34]
    inv_sbox_quarters:  [26.53, 0.568, 25.12]
    dual_sbox_quarters: [48.6, 0.518, 47.39]
    to_tower:           [1.589, 0.347, 2.157]
    inv_to_tower:       [1.864, 0.418, 2.43]
    dual_to_tower:      [3.139, 0.339, 4.479]
    tower_norm:         [4.06, 0.232, 5.604]
    tower_invert:       [1.326, 0.103, 1.535]
    tower_multiply:     [4.792, 0.398, 6.923]
    from_tower:         [1.699, 0.363, 2.267]
    inv_from_tower:     [1.455, 0.255, 2.176]
    dual_from_tower:    [3.076, 0.267, 4.554]
    t_table:            [41.69, 1.021, 36.71]
    inv_t_table:        [100.5, 0.994, 86.11]
    dual_t_table:       [151, 0.937, 129.6]
    t_table_quarters:   [35.12, 0.612, 31.7]
    inv_t_table_quarters: [84.33, 0.552, 75.95]
    dual_t_table_quarters: [127.1, 0.527, 121.1]
    compact_sbox:       [36.21, 4.228, 14.56]
    inv_compact_sbox:   [54.59, 5.228, 16.08]
    dual_compact_sbox:  [51.81, 4.147, 18.8]
    mix_column:         [14.34, 0.537, 18.96]
    inv_mix_column:     [31.55, 1.292, 26.52]
    dual_mix_column:    [24.78, 0.918, 26.06]
    ghash_row:          [23, 0.265, 25.29]
    product16:          [39.29, 0.461, 53.16]
    ghash_reduce:       [70.22, 0.807, 91.75]
    gf4_product:        [0.7274, 0.301, 1.079]
    gf16_product:       [3.018, 0.584, 4.252]
