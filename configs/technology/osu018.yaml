# Fitted by `aessim characterize`. docs/cost-model.md explains each row.
version: 2
name: osu018
description: "The OSU 0.18 um standard cells, in NAND2 gate equivalents"
flow: "Yosys synth -flatten -noabc, then ABC with every net buffered; timed by OpenSTA without wires"
clock: unrouted
columns: [gate_equivalents, ns]
prices:
  register_bit:       [6.895, 0.345]
  plain_register_bit: [3.987, 0.000]
  enable:             [0.000, 0.000]
  fan_out:            [0.000, 0.032]
  memory_mux:         [5.789, 0.449]
  xor_bit:            [1.883, 0.216]
  mux_bit:            [2.240, 0.087]
  gate:               [1.023, 0.032]
  table_gate:         [4.117, 0.233]
  sbox:               [640.105, 1.120]
  inv_sbox:           [591.806, 1.259]
  dual_sbox:          [1125.491, 1.458]
  to_tower:           [31.640, 0.572]
  inv_to_tower:       [35.030, 0.675]
  dual_to_tower:      [73.211, 0.687]
  tower_norm:         [89.341, 0.910]
  tower_invert:       [29.719, 0.535]
  tower_multiply:     [112.516, 0.677]
  from_tower:         [32.976, 0.779]
  inv_from_tower:     [31.376, 0.589]
  dual_from_tower:    [73.711, 0.776]
  t_table:            [800.925, 1.310]
  inv_t_table:        [1890.733, 1.386]
  dual_t_table:       [2853.547, 1.635]
  compact_sbox:       [231.254, 4.372]
  inv_compact_sbox:   [286.587, 5.013]
  dual_compact_sbox:  [308.850, 5.762]
  mix_column:         [279.310, 0.848]
  inv_mix_column:     [383.572, 1.693]
  dual_mix_column:    [391.567, 1.509]
  mux4_bit:           [6.474, 0.386]
  ghash_row:          [417.639, 0.270]
  product16:          [864.848, 0.958]
  ghash_reduce:       [1340.089, 0.826]
  gf4_product:        [17.106, 0.327]
  gf16_product:       [65.545, 0.716]
energy:  # docs/energy.md explains these.
  clock_bit:            0.2011
  clock_gate:           0.2428
  register_input:       0.1111
  gated_input:          0.09385
  register_output:      0.008319
  xor_input:            0.04245
  xor_output:           0.09534
  mux_input:            0.02162
  mux_output:           0.08621
  gate_input:           0.01316
  gate_output:          0.02325
  logic_leakage:        0.04624
  register_leakage:     0.1867
  glitches:
    race:               1.250
    passed:             0.800
    own_growth:         2.200
    depth_growth:       0.200
    inside:             1.000
  modules:
    sbox:               [31.76, 0.992, 29.38]
    inv_sbox:           [30.96, 1.018, 27.4]
    dual_sbox:          [56.04, 0.999, 51.73]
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
