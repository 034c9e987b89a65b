# Fitted by `aessim characterize`. docs/cost-model.md explains each row.
version: 2
name: sky130hd
description: "SkyWater's 130 nm high-density standard cells, in NAND2 gate equivalents"
flow: "Yosys synth -flatten -noabc, then ABC: each module mapped, and the whole buffered and sized; timed by OpenSTA without wires; no cell named *probe* or *lpflow*"
clock: unrouted
tools: "sta 2.0.17, yosys 0.23"
columns: [gate_equivalents, ns]
prices:
  register_bit:       [8.611, 0.326]
  plain_register_bit: [5.356, 0.000]
  enable:             [0.000, 0.043]
  fan_out:            [0.000, 0.076]
  memory_mux:         [8.119, 0.680]
  xor_bit:            [1.539, 0.162]
  mux_bit:            [3.074, 0.083]
  gate:               [1.031, 0.070]
  table_gate:         [2.857, 0.175]
  boundary:           [0.000, 0.084]
  load:               [0.000, 0.018]
  sbox:               [735.314, 1.631]
  inv_sbox:           [733.369, 1.656]
  dual_sbox:          [1315.735, 1.712]
  sbox_quarters:      [660.987, 1.408]
  inv_sbox_quarters:  [700.764, 1.352]
  dual_sbox_quarters: [1306.026, 1.321]
  to_tower:           [34.049, 0.608]
  inv_to_tower:       [34.325, 0.745]
  dual_to_tower:      [83.111, 0.702]
  tower_norm:         [87.335, 1.002]
  tower_invert:       [30.763, 0.618]
  tower_multiply:     [108.439, 0.863]
  from_tower:         [42.060, 0.686]
  inv_from_tower:     [31.991, 0.532]
  dual_from_tower:    [83.780, 0.603]
  t_table:            [989.350, 1.715]
  inv_t_table:        [2307.478, 1.769]
  dual_t_table:       [3600.795, 1.946]
  t_table_quarters:   [880.993, 1.460]
  inv_t_table_quarters: [1999.214, 1.411]
  dual_t_table_quarters: [3185.858, 1.402]
  compact_sbox:       [228.972, 5.208]
  inv_compact_sbox:   [264.972, 4.843]
  dual_compact_sbox:  [443.283, 5.784]
  mix_column:         [251.841, 0.949]
  compact_mix_column: [220.889, 1.245]
  inv_mix_column:     [408.243, 1.773]
  inv_compact_mix_column: [375.555, 2.034]
  dual_mix_column:    [415.434, 1.472]
  dual_compact_mix_column: [382.199, 1.778]
  mux4_bit:           [6.434, 0.501]
  ghash_row:          [436.636, 0.310]
  product16:          [865.552, 1.033]
  ghash_reduce:       [1198.660, 0.872]
  gf4_product:        [17.486, 0.217]
  gf16_product:       [68.638, 0.765]
energy:  # docs/energy.md explains these.
  clock_bit:            0.04659
  clock_gate:           0.03953
  register_input:       0.007162
  gated_input:          0.00563
  register_output:      0.01635
  xor_input:            0.004149
  xor_output:           0.008937
  mux_input:            0.004546
  mux_output:           0.0133
  gate_input:           0.001437
  gate_output:          0
  logic_leakage:        0.001319
  register_leakage:     0.008951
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
