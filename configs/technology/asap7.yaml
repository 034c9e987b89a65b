# Fitted by `aessim characterize`. docs/cost-model.md explains each row.
version: 2
name: asap7
description: "ASAP7's predictive 7 nm standard cells, in NAND2 gate equivalents"
flow: "Yosys synth -flatten -noabc, then ABC: each module mapped, and the whole buffered and sized; timed by OpenSTA without wires; no cell named *x1p* or *xp* or SDF* or ICG*"
clock: unrouted
tools: "sta 2.0.17, yosys 0.23"
columns: [gate_equivalents, ns]
prices:
  register_bit:       [6.090, 0.07154]
  plain_register_bit: [3.852, 0.00000]
  enable:             [0.000, 0.00772]
  fan_out:            [0.000, 0.00979]
  memory_mux:         [7.513, 0.05176]
  xor_bit:            [1.403, 0.02270]
  mux_bit:            [2.308, 0.01480]
  gate:               [0.670, 0.00923]
  table_gate:         [2.635, 0.03146]
  boundary:           [0.000, 0.01241]
  load:               [0.000, 0.00267]
  sbox:               [589.122, 0.23833]
  inv_sbox:           [558.269, 0.23735]
  dual_sbox:          [1038.666, 0.24756]
  sbox_quarters:      [531.940, 0.18516]
  inv_sbox_quarters:  [512.077, 0.18491]
  dual_sbox_quarters: [1009.502, 0.18970]
  to_tower:           [24.797, 0.08987]
  inv_to_tower:       [26.500, 0.10409]
  dual_to_tower:      [62.144, 0.09050]
  tower_norm:         [68.658, 0.14582]
  tower_invert:       [28.665, 0.08701]
  tower_multiply:     [100.599, 0.12313]
  from_tower:         [26.627, 0.10464]
  inv_from_tower:     [25.339, 0.08493]
  dual_from_tower:    [61.810, 0.11361]
  t_table:            [760.569, 0.23193]
  inv_t_table:        [1776.002, 0.25920]
  dual_t_table:       [2805.395, 0.25067]
  t_table_quarters:   [679.114, 0.19151]
  inv_t_table_quarters: [1554.084, 0.21167]
  dual_t_table_quarters: [2550.232, 0.20502]
  compact_sbox:       [179.367, 0.74254]
  inv_compact_sbox:   [175.367, 0.67501]
  dual_compact_sbox:  [318.848, 0.89475]
  mix_column:         [203.459, 0.11908]
  compact_mix_column: [169.634, 0.17766]
  inv_mix_column:     [304.130, 0.22981]
  inv_compact_mix_column: [264.800, 0.29030]
  dual_mix_column:    [329.541, 0.20606]
  dual_compact_mix_column: [285.282, 0.25752]
  mux4_bit:           [6.680, 0.05240]
  ghash_row:          [374.740, 0.04720]
  product16:          [819.637, 0.15837]
  ghash_reduce:       [942.804, 0.12621]
  gf4_product:        [17.683, 0.04376]
  gf16_product:       [56.867, 0.11512]
energy:  # docs/energy.md explains these.
  clock_bit:            0.001348
  clock_gate:           0.001983
  register_input:       0.0002473
  gated_input:          0.0002203
  register_output:      0.0009775
  xor_input:            0.0001776
  xor_output:           0.0003041
  mux_input:            0.0003403
  mux_output:           0.0005889
  gate_input:           7.533e-05
  gate_output:          0.0001216
  logic_leakage:        0.1202
  register_leakage:     0.2651
  glitches:
    race:               1.050
    passed:             0.800
    own_growth:         0.950
    depth_growth:       0.800
    inside:             1.050
  modules:
    sbox:               [0.2238, 0.820, 73.2]
    inv_sbox:           [0.209, 0.785, 65.11]
    dual_sbox:          [0.3993, 0.749, 125.5]
    sbox_quarters:      [0.2003, 0.410, 65.69]
    inv_sbox_quarters:  [0.1925, 0.375, 64.77]
    dual_sbox_quarters: [0.3605, 0.365, 123.6]
    to_tower:           [0.01102, 0.181, 4.034]
    inv_to_tower:       [0.01258, 0.283, 4.21]
    dual_to_tower:      [0.02192, 0.245, 8.931]
    tower_norm:         [0.02676, 0.153, 10.08]
    tower_invert:       [0.0139, 0.047, 5.496]
    tower_multiply:     [0.03724, 0.295, 15.16]
    from_tower:         [0.01133, 0.140, 4.267]
    inv_from_tower:     [0.01088, 0.191, 4.127]
    dual_from_tower:    [0.02157, 0.217, 8.715]
    t_table:            [0.2826, 0.746, 90.92]
    inv_t_table:        [0.6755, 0.775, 213.4]
    dual_t_table:       [1.004, 0.655, 324]
    t_table_quarters:   [0.2554, 0.384, 86.44]
    inv_t_table_quarters: [0.5808, 0.385, 192.4]
    dual_t_table_quarters: [0.9159, 0.368, 307.7]
    compact_sbox:       [0.196, 3.341, 22.13]
    inv_compact_sbox:   [0.1907, 3.680, 22.62]
    dual_compact_sbox:  [0.351, 3.437, 37.34]
    mix_column:         [0.08739, 0.337, 29.36]
    compact_mix_column: [0.08468, 0.470, 24.99]
    inv_mix_column:     [0.1918, 0.851, 42.73]
    inv_compact_mix_column: [0.1753, 0.994, 37.45]
    dual_mix_column:    [0.1682, 0.741, 45.36]
    dual_compact_mix_column: [0.158, 0.878, 40.09]
    ghash_row:          [0.1689, 0.220, 50.02]
    product16:          [0.2882, 0.248, 121.5]
    ghash_reduce:       [0.4443, 0.387, 142.8]
    gf4_product:        [0.007291, 0.416, 2.957]
    gf16_product:       [0.02243, 0.442, 8.164]
