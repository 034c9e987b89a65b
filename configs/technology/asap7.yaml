# Fitted by `aessim characterize`. docs/cost-model.md explains each row.
version: 2
name: asap7
description: "ASAP7's predictive 7 nm standard cells, in NAND2 gate equivalents"
flow: "Yosys synth -flatten -noabc, then ABC with every net buffered; timed by OpenSTA without wires; no cell named *x1p* or *xp* or SDF* or ICG*"
clock: unrouted
tools: "sta 2.0.17, yosys 0.23"
columns: [gate_equivalents, ns]
prices:
  register_bit:       [7.669, 0.09250]
  plain_register_bit: [4.398, 0.00000]
  enable:             [0.000, 0.06656]
  fan_out:            [0.000, 0.00917]
  memory_mux:         [7.397, 0.08621]
  xor_bit:            [3.258, 0.02546]
  mux_bit:            [2.040, 0.02749]
  gate:               [0.881, 0.00470]
  table_gate:         [2.329, 0.03752]
  boundary:           [0.000, 0.01864]
  sbox:               [551.581, 0.23607]
  inv_sbox:           [516.711, 0.23389]
  dual_sbox:          [980.085, 0.21748]
  sbox_quarters:      [512.583, 0.17169]
  inv_sbox_quarters:  [506.252, 0.18202]
  dual_sbox_quarters: [922.383, 0.19527]
  to_tower:           [37.319, 0.11969]
  inv_to_tower:       [40.783, 0.11249]
  dual_to_tower:      [76.569, 0.08952]
  tower_norm:         [88.665, 0.17062]
  tower_invert:       [33.903, 0.09097]
  tower_multiply:     [109.611, 0.12538]
  from_tower:         [37.650, 0.16124]
  inv_from_tower:     [36.284, 0.12270]
  dual_from_tower:    [67.069, 0.10718]
  t_table:            [670.210, 0.24753]
  inv_t_table:        [1652.126, 0.25953]
  dual_t_table:       [2455.179, 0.26212]
  t_table_quarters:   [702.872, 0.18782]
  inv_t_table_quarters: [1579.065, 0.20909]
  dual_t_table_quarters: [2469.997, 0.20751]
  compact_sbox:       [248.631, 0.78702]
  inv_compact_sbox:   [258.298, 0.86194]
  dual_compact_sbox:  [326.400, 0.91710]
  mix_column:         [257.209, 0.11794]
  inv_mix_column:     [349.029, 0.25111]
  dual_mix_column:    [369.085, 0.21844]
  mux4_bit:           [8.798, 0.08529]
  ghash_row:          [384.978, 0.04684]
  product16:          [804.353, 0.16075]
  ghash_reduce:       [1120.138, 0.12408]
  gf4_product:        [19.482, 0.05354]
  gf16_product:       [62.464, 0.11989]
energy:  # docs/energy.md explains these.
  clock_bit:            0.001365
  clock_gate:           0.003133
  register_input:       0.000391
  gated_input:          0.0002987
  register_output:      0.000826
  xor_input:            0.0008312
  xor_output:           0.003164
  mux_input:            0.0004588
  mux_output:           0.001008
  gate_input:           0.000152
  gate_output:          0.0003076
  logic_leakage:        0.1254
  register_leakage:     0.4735
  glitches:
    race:               0.800
    passed:             0.750
    own_growth:         4.700
    depth_growth:       0.150
    inside:             1.100
  modules:
    sbox:               [0.2143, 0.753, 67.04]
    inv_sbox:           [0.2031, 0.712, 64.23]
    dual_sbox:          [0.3642, 0.704, 116.3]
    sbox_quarters:      [0.2198, 0.301, 74.2]
    inv_sbox_quarters:  [0.2119, 0.276, 73.08]
    dual_sbox_quarters: [0.3474, 0.319, 122.2]
    to_tower:           [0.0249, 0.194, 9.819]
    inv_to_tower:       [0.02896, 0.334, 10.39]
    dual_to_tower:      [0.03821, 0.237, 15.32]
    tower_norm:         [0.04873, 0.207, 18.11]
    tower_invert:       [0.02482, 0.016, 11.08]
    tower_multiply:     [0.0506, 0.237, 20.5]
    from_tower:         [0.02728, 0.290, 9.882]
    inv_from_tower:     [0.02574, 0.231, 9.788]
    dual_from_tower:    [0.03415, 0.238, 13.26]
    t_table:            [0.2722, 0.702, 83.33]
    inv_t_table:        [0.6684, 0.712, 204.9]
    dual_t_table:       [0.9637, 0.646, 295.8]
    t_table_quarters:   [0.3052, 0.271, 107.9]
    inv_t_table_quarters: [0.6666, 0.272, 231.4]
    dual_t_table_quarters: [0.917, 0.198, 337.3]
    compact_sbox:       [0.3593, 3.819, 37.43]
    inv_compact_sbox:   [0.4811, 4.484, 40.41]
    dual_compact_sbox:  [0.4874, 3.604, 48.92]
    mix_column:         [0.1528, 0.328, 54.22]
    inv_mix_column:     [0.2558, 0.805, 62.78]
    dual_mix_column:    [0.2238, 0.637, 65.72]
    ghash_row:          [0.2049, 0.176, 63.13]
    product16:          [0.3159, 0.199, 129.8]
    ghash_reduce:       [0.6634, 0.291, 248.3]
    gf4_product:        [0.01187, 0.369, 4.872]
    gf16_product:       [0.03161, 0.278, 12.29]
