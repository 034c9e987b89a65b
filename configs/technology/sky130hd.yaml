# Fitted by `aessim characterize`. docs/cost-model.md explains each row.
version: 2
name: sky130hd
description: "SkyWater's 130 nm high-density standard cells, in NAND2 gate equivalents"
flow: "Yosys synth -flatten -noabc, then ABC: each module mapped, and the whole buffered and sized; timed by OpenSTA without wires; no cell named *probe* or *lpflow*"
clock: unrouted
tools: "sta 2.0.17, yosys 0.23"
columns: [gate_equivalents, ns]
prices:
  register_bit:       [8.595, 0.335]
  plain_register_bit: [5.346, 0.000]
  enable:             [0.000, 0.043]
  fan_out:            [0.000, 0.079]
  memory_mux:         [8.168, 0.666]
  xor_bit:            [1.565, 0.155]
  mux_bit:            [3.073, 0.090]
  gate:               [1.040, 0.064]
  table_gate:         [2.859, 0.171]
  boundary:           [0.000, 0.084]
  load:               [0.000, 0.017]
  sbox:               [735.242, 1.639]
  inv_sbox:           [734.703, 1.654]
  dual_sbox:          [1315.725, 1.698]
  sbox_quarters:      [661.282, 1.409]
  inv_sbox_quarters:  [695.167, 1.342]
  dual_sbox_quarters: [1306.435, 1.306]
  to_tower:           [34.120, 0.601]
  inv_to_tower:       [34.566, 0.736]
  dual_to_tower:      [83.507, 0.690]
  tower_norm:         [87.834, 0.999]
  tower_invert:       [31.198, 0.612]
  tower_multiply:     [109.008, 0.849]
  from_tower:         [42.119, 0.672]
  inv_from_tower:     [32.229, 0.522]
  dual_from_tower:    [84.177, 0.591]
  t_table:            [989.359, 1.707]
  inv_t_table:        [2307.977, 1.760]
  dual_t_table:       [3601.904, 1.931]
  t_table_quarters:   [881.697, 1.451]
  inv_t_table_quarters: [2000.528, 1.401]
  dual_t_table_quarters: [3187.182, 1.387]
  compact_sbox:       [229.125, 5.199]
  inv_compact_sbox:   [265.125, 4.833]
  dual_compact_sbox:  [443.444, 5.769]
  mix_column:         [251.737, 0.921]
  compact_mix_column: [221.498, 1.236]
  inv_mix_column:     [407.766, 1.744]
  inv_compact_mix_column: [376.164, 2.025]
  dual_mix_column:    [417.165, 1.456]
  dual_compact_mix_column: [382.818, 1.763]
  mux4_bit:           [6.432, 0.513]
  ghash_row:          [436.925, 0.308]
  product16:          [866.161, 1.024]
  ghash_reduce:       [1202.315, 0.863]
  gf4_product:        [17.562, 0.202]
  gf16_product:       [68.791, 0.751]
energy:  # docs/energy.md explains these.
  clock_bit:            0.04659
  clock_gate:           0.03953
  register_input:       0.007162
  gated_input:          0.00563
  register_output:      0.01635
  xor_input:            0.004195
  xor_output:           0.009021
  mux_input:            0.00456
  mux_output:           0.01322
  gate_input:           0.001441
  gate_output:          0
  logic_leakage:        0.001318
  register_leakage:     0.008942
  glitches:
    race:               1.100
    passed:             0.800
    own_growth:         1.950
    depth_growth:       0.600
    inside:             0.850
  modules:
    sbox:               [4.302, 0.733, 0.8339]
    inv_sbox:           [4.403, 0.704, 0.8817]
    dual_sbox:          [7.789, 0.753, 1.47]
    sbox_quarters:      [3.82, 0.479, 0.7828]
    inv_sbox_quarters:  [4.118, 0.402, 0.8463]
    dual_sbox_quarters: [7.257, 0.380, 1.482]
    to_tower:           [0.2267, 0.238, 0.04699]
    inv_to_tower:       [0.2532, 0.364, 0.03466]
    dual_to_tower:      [0.4405, 0.219, 0.1175]
    tower_norm:         [0.5159, 0.155, 0.1245]
    tower_invert:       [0.1792, 0.071, 0.05229]
    tower_multiply:     [0.5949, 0.287, 0.1773]
    from_tower:         [0.2636, 0.189, 0.05544]
    inv_from_tower:     [0.1846, 0.148, 0.04144]
    dual_from_tower:    [0.4692, 0.212, 0.1114]
    t_table:            [5.88, 0.779, 1.097]
    inv_t_table:        [13.6, 0.625, 2.59]
    dual_t_table:       [21.83, 0.482, 3.953]
    t_table_quarters:   [5.015, 0.448, 1.041]
    inv_t_table_quarters: [11.55, 0.438, 2.31]
    dual_t_table_quarters: [17.83, 0.398, 3.655]
    compact_sbox:       [3.98, 3.749, 0.3439]
    inv_compact_sbox:   [5.031, 4.007, 0.3783]
    dual_compact_sbox:  [8.656, 3.394, 0.6334]
    mix_column:         [1.853, 0.505, 0.304]
    compact_mix_column: [1.793, 0.613, 0.2761]
    inv_mix_column:     [4.46, 1.188, 0.5129]
    inv_compact_mix_column: [3.988, 1.172, 0.4724]
    dual_mix_column:    [3.31, 0.830, 0.5444]
    dual_compact_mix_column: [3.355, 1.042, 0.5368]
    ghash_row:          [3.265, 0.232, 0.6542]
    product16:          [5.13, 0.364, 1.328]
    ghash_reduce:       [8.638, 0.589, 1.593]
    gf4_product:        [0.1015, 0.218, 0.02298]
    gf16_product:       [0.4612, 0.676, 0.07783]
