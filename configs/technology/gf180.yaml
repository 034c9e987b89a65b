# Fitted by `aessim characterize`. docs/cost-model.md explains each row.
version: 2
name: gf180
description: "GlobalFoundries' 180 nm seven-track standard cells, in NAND2 gate equivalents"
flow: "Yosys synth -flatten -noabc, then ABC: each module mapped, and the whole buffered and sized; timed by OpenSTA without wires; no cell named *_1"
clock: unrouted
tools: "sta 2.0.17, yosys 0.23"
columns: [gate_equivalents, ns]
prices:
  register_bit:       [5.329, 1.073]
  plain_register_bit: [3.522, 0.000]
  enable:             [0.000, 0.107]
  fan_out:            [0.000, 0.095]
  memory_mux:         [4.662, 0.944]
  xor_bit:            [1.742, 0.352]
  mux_bit:            [1.939, 0.229]
  gate:               [1.175, 0.127]
  table_gate:         [3.105, 0.462]
  boundary:           [0.000, 0.186]
  load:               [0.000, 0.039]
  sbox:               [635.263, 2.984]
  inv_sbox:           [646.517, 2.984]
  dual_sbox:          [1173.591, 3.178]
  sbox_quarters:      [627.940, 2.392]
  inv_sbox_quarters:  [615.617, 2.398]
  dual_sbox_quarters: [1129.109, 2.440]
  to_tower:           [24.293, 1.544]
  inv_to_tower:       [26.667, 1.618]
  dual_to_tower:      [62.981, 1.637]
  tower_norm:         [66.204, 2.483]
  tower_invert:       [34.009, 1.249]
  tower_multiply:     [94.416, 2.049]
  from_tower:         [26.520, 1.555]
  inv_from_tower:     [24.339, 1.129]
  dual_from_tower:    [61.760, 1.721]
  t_table:            [837.068, 3.155]
  inv_t_table:        [2094.174, 3.336]
  dual_t_table:       [3147.094, 3.332]
  t_table_quarters:   [808.474, 2.493]
  inv_t_table_quarters: [1921.509, 2.783]
  dual_t_table_quarters: [3116.427, 2.794]
  compact_sbox:       [196.979, 12.177]
  inv_compact_sbox:   [198.313, 11.269]
  dual_compact_sbox:  [350.568, 13.055]
  mix_column:         [203.953, 1.737]
  compact_mix_column: [172.363, 2.850]
  inv_mix_column:     [311.717, 3.867]
  inv_compact_mix_column: [276.252, 5.100]
  dual_mix_column:    [329.896, 3.654]
  dual_compact_mix_column: [291.841, 4.790]
  mux4_bit:           [4.034, 0.561]
  ghash_row:          [370.328, 0.760]
  product16:          [755.585, 2.651]
  ghash_reduce:       [948.951, 2.125]
  gf4_product:        [13.823, 0.852]
  gf16_product:       [55.090, 2.054]
energy:  # docs/energy.md explains these.
  clock_bit:            0.5835
  clock_gate:           0.7832
  register_input:       0.05093
  gated_input:          0.04555
  register_output:      0.3714
  xor_input:            0.1534
  xor_output:           0.332
  mux_input:            0.1754
  mux_output:           0.3572
  gate_input:           0.05838
  gate_output:          0.07867
  logic_leakage:        0.1201
  register_leakage:     0.4745
  glitches:
    race:               0.800
    passed:             0.800
    own_growth:         4.150
    depth_growth:       0.400
    inside:             1.000
  modules:
    sbox:               [116, 0.543, 87.73]
    inv_sbox:           [126.9, 0.696, 86.39]
    dual_sbox:          [227.2, 0.627, 161.2]
    sbox_quarters:      [121.7, 0.326, 86.68]
    inv_sbox_quarters:  [114.9, 0.371, 83.28]
    dual_sbox_quarters: [208.2, 0.282, 154.5]
    to_tower:           [4.804, 0.189, 2.909]
    inv_to_tower:       [5.862, 0.208, 3.229]
    dual_to_tower:      [10.94, 0.196, 7.714]
    tower_norm:         [12.2, 0.139, 8.221]
    tower_invert:       [6.74, 0.076, 4.601]
    tower_multiply:     [16.12, 0.218, 12.01]
    from_tower:         [5.362, 0.170, 3.179]
    inv_from_tower:     [4.406, 0.117, 2.913]
    dual_from_tower:    [11.23, 0.211, 7.492]
    t_table:            [156.8, 0.619, 114.8]
    inv_t_table:        [409.9, 0.664, 285.7]
    dual_t_table:       [607.5, 0.615, 435.1]
    t_table_quarters:   [151.4, 0.374, 108.9]
    inv_t_table_quarters: [367.2, 0.402, 253.4]
    dual_t_table_quarters: [580.2, 0.353, 421.5]
    compact_sbox:       [109.1, 3.018, 24]
    inv_compact_sbox:   [106.2, 3.553, 24.2]
    dual_compact_sbox:  [220.2, 3.815, 43.37]
    mix_column:         [39.57, 0.298, 23.73]
    compact_mix_column: [40.32, 0.482, 20.31]
    inv_mix_column:     [94.29, 0.913, 36.65]
    inv_compact_mix_column: [86.91, 1.011, 32.3]
    dual_mix_column:    [80.86, 0.708, 39.06]
    dual_compact_mix_column: [77.29, 0.888, 34.7]
    ghash_row:          [82.65, 0.168, 46.83]
    product16:          [128.3, 0.247, 96.74]
    ghash_reduce:       [193.4, 0.362, 113.4]
    gf4_product:        [2.265, 0.017, 1.738]
    gf16_product:       [10.27, 0.435, 6.654]
