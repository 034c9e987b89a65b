# Fitted by `aessim characterize`. docs/cost-model.md explains each row.
version: 2
name: sky130hd
description: "SkyWater's 130 nm high-density standard cells, in NAND2 gate equivalents"
flow: "Yosys synth -flatten -noabc, then ABC with every net buffered; timed by OpenSTA without wires; no cell named *probe* or *lpflow*"
clock: unrouted
tools: "sta 2.0.17, yosys 0.23"
columns: [gate_equivalents, ns]
prices:
  register_bit:       [10.213, 0.427]
  plain_register_bit: [5.355, 0.000]
  enable:             [0.000, 0.725]
  fan_out:            [0.000, 0.068]
  memory_mux:         [10.155, 0.610]
  xor_bit:            [3.276, 0.096]
  mux_bit:            [4.318, 0.168]
  gate:               [2.024, 0.000]
  table_gate:         [1.874, 0.147]
  boundary:           [0.000, 0.156]
  sbox:               [765.204, 1.514]
  inv_sbox:           [707.169, 1.530]
  dual_sbox:          [1281.293, 1.550]
  sbox_quarters:      [696.133, 1.296]
  inv_sbox_quarters:  [658.663, 1.352]
  dual_sbox_quarters: [1196.397, 1.381]
  to_tower:           [49.986, 0.762]
  inv_to_tower:       [62.508, 0.867]
  dual_to_tower:      [95.979, 0.708]
  tower_norm:         [121.109, 1.080]
  tower_invert:       [39.895, 0.600]
  tower_multiply:     [111.811, 0.736]
  from_tower:         [41.360, 0.903]
  inv_from_tower:     [48.474, 0.651]
  dual_from_tower:    [89.645, 0.800]
  t_table:            [952.112, 1.608]
  inv_t_table:        [2091.017, 1.837]
  dual_t_table:       [3287.767, 1.727]
  t_table_quarters:   [954.046, 1.289]
  inv_t_table_quarters: [1963.313, 1.482]
  dual_t_table_quarters: [3324.628, 1.545]
  compact_sbox:       [325.984, 4.828]
  inv_compact_sbox:   [371.650, 5.174]
  dual_compact_sbox:  [415.962, 5.667]
  mix_column:         [355.514, 0.942]
  inv_mix_column:     [509.887, 1.905]
  dual_mix_column:    [478.985, 1.640]
  mux4_bit:           [9.562, 0.603]
  ghash_row:          [443.208, 0.337]
  product16:          [892.938, 1.027]
  ghash_reduce:       [1219.275, 0.923]
  gf4_product:        [21.492, 0.247]
  gf16_product:       [77.650, 0.810]
energy:  # docs/energy.md explains these.
  clock_bit:            0.04685
  clock_gate:           0.04244
  register_input:       0.01018
  gated_input:          0.006609
  register_output:      0.01335
  xor_input:            0.008797
  xor_output:           0.01742
  mux_input:            0.009697
  mux_output:           0.02526
  gate_input:           0.002641
  gate_output:          0
  logic_leakage:        0.001371
  register_leakage:     0.01064
  glitches:
    race:               0.700
    passed:             0.800
    own_growth:         3.500
    depth_growth:       0.200
    inside:             1.200
  modules:
    sbox:               [4.522, 0.733, 0.8755]
    inv_sbox:           [4.26, 0.678, 0.8697]
    dual_sbox:          [7.57, 0.587, 1.506]
    sbox_quarters:      [4.251, 0.402, 0.8518]
    inv_sbox_quarters:  [4.101, 0.327, 0.84]
    dual_sbox_quarters: [6.854, 0.317, 1.435]
    to_tower:           [0.2711, 0.169, 0.07435]
    inv_to_tower:       [0.4, 0.193, 0.1102]
    dual_to_tower:      [0.551, 0.227, 0.1319]
    tower_norm:         [0.7324, 0.134, 0.2123]
    tower_invert:       [0.2566, 0.082, 0.05488]
    tower_multiply:     [0.6332, 0.272, 0.1916]
    from_tower:         [0.2468, 0.226, 0.06801]
    inv_from_tower:     [0.2879, 0.166, 0.06214]
    dual_from_tower:    [0.463, 0.201, 0.1288]
    t_table:            [5.862, 0.659, 1.128]
    inv_t_table:        [12.99, 0.701, 2.463]
    dual_t_table:       [19.71, 0.541, 3.851]
    t_table_quarters:   [5.915, 0.356, 1.154]
    inv_t_table_quarters: [11.96, 0.372, 2.307]
    dual_t_table_quarters: [18.98, 0.338, 3.893]
    compact_sbox:       [4.662, 2.470, 0.5869]
    inv_compact_sbox:   [5.85, 2.979, 0.6188]
    dual_compact_sbox:  [6.752, 2.793, 0.7159]
    mix_column:         [1.596, 0.102, 0.8048]
    inv_mix_column:     [4.003, 0.809, 0.8959]
    dual_mix_column:    [3.256, 0.556, 0.8125]
    ghash_row:          [3.557, 0.215, 0.7]
    product16:          [5.408, 0.293, 1.416]
    ghash_reduce:       [8.692, 0.570, 1.661]
    gf4_product:        [0.1241, 0.185, 0.03426]
    gf16_product:       [0.4436, 0.404, 0.119]
