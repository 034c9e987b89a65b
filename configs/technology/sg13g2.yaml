# Fitted by `aessim characterize`. docs/cost-model.md explains each row.
version: 2
name: sg13g2
description: "IHP's SG13G2 130 nm standard cells, in NAND2 gate equivalents"
flow: "Yosys synth -flatten -noabc, then ABC: each module mapped, and the whole buffered and sized; timed by OpenSTA without wires"
clock: unrouted
tools: "sta 2.0.17, yosys 0.23"
columns: [gate_equivalents, ns]
prices:
  register_bit:       [9.511, 0.220]
  plain_register_bit: [6.739, 0.000]
  enable:             [0.000, 0.037]
  fan_out:            [0.000, 0.077]
  memory_mux:         [7.563, 0.419]
  xor_bit:            [1.204, 0.177]
  mux_bit:            [2.721, 0.091]
  gate:               [1.241, 0.071]
  table_gate:         [2.907, 0.179]
  boundary:           [0.000, 0.040]
  load:               [0.000, 0.016]
  sbox:               [711.143, 1.175]
  inv_sbox:           [696.107, 1.375]
  dual_sbox:          [1299.294, 1.357]
  sbox_quarters:      [652.509, 1.265]
  inv_sbox_quarters:  [604.466, 1.198]
  dual_sbox_quarters: [1275.171, 1.111]
  to_tower:           [26.844, 0.579]
  inv_to_tower:       [28.110, 0.730]
  dual_to_tower:      [70.125, 0.561]
  tower_norm:         [75.272, 0.945]
  tower_invert:       [33.907, 0.524]
  tower_multiply:     [99.850, 0.726]
  from_tower:         [28.835, 0.726]
  inv_from_tower:     [27.361, 0.550]
  dual_from_tower:    [70.627, 0.707]
  t_table:            [924.641, 1.453]
  inv_t_table:        [2160.063, 1.628]
  dual_t_table:       [3387.959, 1.548]
  t_table_quarters:   [829.723, 1.235]
  inv_t_table_quarters: [1911.769, 1.397]
  dual_t_table_quarters: [3394.579, 1.285]
  compact_sbox:       [183.671, 5.206]
  inv_compact_sbox:   [189.671, 4.865]
  dual_compact_sbox:  [272.932, 5.726]
  mix_column:         [226.201, 0.848]
  compact_mix_column: [182.686, 1.418]
  inv_mix_column:     [330.041, 1.669]
  inv_compact_mix_column: [288.686, 2.263]
  dual_mix_column:    [349.862, 1.403]
  dual_compact_mix_column: [306.696, 1.858]
  mux4_bit:           [5.965, 0.177]
  ghash_row:          [386.459, 0.296]
  product16:          [780.436, 0.927]
  ghash_reduce:       [1153.364, 0.837]
  gf4_product:        [15.586, 0.173]
  gf16_product:       [58.671, 0.661]
energy:  # docs/energy.md explains these.
  clock_bit:            0.03089
  clock_gate:           0.02764
  register_input:       0.003268
  gated_input:          0.005226
  register_output:      0.02458
  xor_input:            0.0025
  xor_output:           0.006176
  mux_input:            0.003635
  mux_output:           0.004961
  gate_input:           0.001422
  gate_output:          0.002298
  logic_leakage:        0.09329
  register_leakage:     0.5289
  glitches:
    race:               1.200
    passed:             0.800
    own_growth:         2.000
    depth_growth:       0.250
    inside:             1.000
  modules:
    sbox:               [2.915, 0.611, 65.08]
    inv_sbox:           [2.82, 0.530, 64.05]
    dual_sbox:          [5.595, 0.502, 122.6]
    sbox_quarters:      [2.53, 0.364, 58.75]
    inv_sbox_quarters:  [2.389, 0.348, 56.35]
    dual_sbox_quarters: [5.021, 0.344, 121.9]
    to_tower:           [0.1127, 0.299, 2.602]
    inv_to_tower:       [0.1213, 0.373, 2.707]
    dual_to_tower:      [0.2376, 0.246, 6.752]
    tower_norm:         [0.2818, 0.163, 7.446]
    tower_invert:       [0.1425, 0.083, 3.884]
    tower_multiply:     [0.3469, 0.226, 9.716]
    from_tower:         [0.113, 0.204, 2.787]
    inv_from_tower:     [0.1032, 0.174, 2.654]
    dual_from_tower:    [0.2435, 0.220, 6.88]
    t_table:            [3.783, 0.569, 86.39]
    inv_t_table:        [8.818, 0.617, 197.3]
    dual_t_table:       [14.73, 0.524, 313.3]
    t_table_quarters:   [3.258, 0.370, 77.79]
    inv_t_table_quarters: [7.561, 0.404, 176.1]
    dual_t_table_quarters: [12.92, 0.219, 317.6]
    compact_sbox:       [2.309, 4.191, 17.31]
    inv_compact_sbox:   [2.215, 3.926, 18.28]
    dual_compact_sbox:  [3.354, 3.584, 25.93]
    mix_column:         [0.928, 0.413, 21.34]
    compact_mix_column: [0.9029, 0.605, 17.42]
    inv_mix_column:     [2.134, 1.115, 31.61]
    inv_compact_mix_column: [1.957, 1.223, 27.61]
    dual_mix_column:    [1.742, 0.767, 32.83]
    dual_compact_mix_column: [1.66, 1.012, 28.93]
    ghash_row:          [1.766, 0.228, 35.91]
    product16:          [2.71, 0.276, 73.88]
    ghash_reduce:       [5.097, 0.771, 111.1]
    gf4_product:        [0.05202, 0.180, 1.477]
    gf16_product:       [0.2266, 0.563, 5.518]
