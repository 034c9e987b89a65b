# Fitted by `aessim characterize`. docs/cost-model.md explains each row.
version: 2
name: osu018
description: "The OSU 0.18 um standard cells, in NAND2 gate equivalents"
flow: "Yosys synth -flatten -noabc, then ABC: each module mapped, and the whole buffered and sized; timed by OpenSTA without wires"
clock: unrouted
tools: "sta 2.0.17, yosys 0.23"
columns: [gate_equivalents, ns]
prices:
  register_bit:       [7.086, 0.349]
  plain_register_bit: [3.988, 0.000]
  enable:             [0.000, 0.041]
  fan_out:            [0.000, 0.059]
  memory_mux:         [6.550, 0.310]
  xor_bit:            [1.744, 0.142]
  mux_bit:            [2.456, 0.066]
  gate:               [0.789, 0.047]
  table_gate:         [3.045, 0.175]
  boundary:           [0.000, 0.054]
  load:               [0.000, 0.017]
  sbox:               [676.218, 1.084]
  inv_sbox:           [661.798, 1.109]
  dual_sbox:          [1272.878, 1.122]
  sbox_quarters:      [587.575, 1.005]
  inv_sbox_quarters:  [635.275, 0.932]
  dual_sbox_quarters: [1133.733, 0.977]
  to_tower:           [30.821, 0.567]
  inv_to_tower:       [35.220, 0.675]
  dual_to_tower:      [79.680, 0.556]
  tower_norm:         [82.857, 0.918]
  tower_invert:       [31.606, 0.488]
  tower_multiply:     [110.347, 0.668]
  from_tower:         [34.433, 0.655]
  inv_from_tower:     [33.886, 0.519]
  dual_from_tower:    [80.225, 0.676]
  t_table:            [883.320, 1.221]
  inv_t_table:        [2093.046, 1.259]
  dual_t_table:       [3218.308, 1.229]
  t_table_quarters:   [768.483, 1.010]
  inv_t_table_quarters: [1795.621, 1.149]
  dual_t_table_quarters: [2888.831, 1.043]
  compact_sbox:       [197.437, 4.552]
  inv_compact_sbox:   [237.979, 4.368]
  dual_compact_sbox:  [289.990, 5.194]
  mix_column:         [277.719, 0.766]
  compact_mix_column: [218.413, 1.267]
  inv_mix_column:     [385.864, 1.580]
  inv_compact_mix_column: [337.746, 2.010]
  dual_mix_column:    [397.688, 1.336]
  dual_compact_mix_column: [348.425, 1.621]
  mux4_bit:           [6.764, 0.147]
  ghash_row:          [434.474, 0.258]
  product16:          [852.714, 0.869]
  ghash_reduce:       [1337.469, 0.806]
  gf4_product:        [17.780, 0.211]
  gf16_product:       [72.451, 0.772]
energy:  # docs/energy.md explains these.
  clock_bit:            0.2015
  clock_gate:           0.2453
  register_input:       0.1153
  gated_input:          0.09332
  register_output:      0.002202
  xor_input:            0.03533
  xor_output:           0.07591
  mux_input:            0.03617
  mux_output:           0.05863
  gate_input:           0.01493
  gate_output:          0.03401
  logic_leakage:        0.04222
  register_leakage:     0.2034
  glitches:
    race:               1.350
    passed:             0.800
    own_growth:         1.450
    depth_growth:       0.200
    inside:             1.000
  modules:
    sbox:               [35.34, 1.093, 32.51]
    inv_sbox:           [34.46, 1.061, 31.67]
    dual_sbox:          [65.78, 1.019, 59.52]
    sbox_quarters:      [30.51, 0.670, 28.15]
    inv_sbox_quarters:  [31.39, 0.597, 30.67]
    dual_sbox_quarters: [57.19, 0.610, 53.61]
    to_tower:           [1.557, 0.325, 2.157]
    inv_to_tower:       [1.869, 0.419, 2.429]
    dual_to_tower:      [3.374, 0.307, 4.998]
    tower_norm:         [3.775, 0.234, 5.253]
    tower_invert:       [1.37, 0.081, 1.835]
    tower_multiply:     [4.849, 0.437, 6.898]
    from_tower:         [1.727, 0.295, 2.431]
    inv_from_tower:     [1.588, 0.278, 2.337]
    dual_from_tower:    [3.731, 0.395, 4.965]
    t_table:            [46.6, 1.113, 41.98]
    inv_t_table:        [111, 1.040, 99.23]
    dual_t_table:       [169.3, 0.977, 150.9]
    t_table_quarters:   [40.16, 0.654, 37.71]
    inv_t_table_quarters: [94.54, 0.646, 86.61]
    dual_t_table_quarters: [146.3, 0.582, 138.9]
    compact_sbox:       [30.58, 4.383, 12.22]
    inv_compact_sbox:   [32.53, 4.141, 13.82]
    dual_compact_sbox:  [45.33, 3.745, 17.54]
    mix_column:         [14.5, 0.494, 19.28]
    compact_mix_column: [13.4, 0.703, 15.01]
    inv_mix_column:     [31.63, 1.283, 26.54]
    inv_compact_mix_column: [29.01, 1.361, 23.22]
    dual_mix_column:    [24.52, 0.911, 26.04]
    dual_compact_mix_column: [23.41, 1.091, 23.28]
    ghash_row:          [22.53, 0.252, 26.1]
    product16:          [36.93, 0.473, 51.47]
    ghash_reduce:       [69.94, 0.807, 91.64]
    gf4_product:        [0.7274, 0.301, 1.079]
    gf16_product:       [3, 0.614, 4.253]
