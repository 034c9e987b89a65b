# Fitted by `aessim characterize`. docs/cost-model.md explains each row.
version: 2
name: gf180
description: "GlobalFoundries' 180 nm seven-track standard cells, in NAND2 gate equivalents"
flow: "Yosys synth -flatten -noabc, then ABC with every net buffered; timed by OpenSTA without wires; no cell named *_1"
clock: unrouted
tools: "sta 2.0.17, yosys 0.23"
columns: [gate_equivalents, ns]
prices:
  register_bit:       [5.234, 1.191]
  plain_register_bit: [3.433, 0.000]
  enable:             [0.000, 0.901]
  fan_out:            [0.000, 0.108]
  memory_mux:         [6.845, 1.060]
  xor_bit:            [3.112, 0.336]
  mux_bit:            [2.371, 0.268]
  gate:               [1.638, 0.049]
  table_gate:         [3.511, 0.526]
  boundary:           [0.000, 0.203]
  sbox:               [695.145, 3.074]
  inv_sbox:           [698.549, 2.769]
  dual_sbox:          [1202.720, 2.896]
  sbox_quarters:      [663.085, 2.405]
  inv_sbox_quarters:  [568.635, 2.675]
  dual_sbox_quarters: [1173.501, 2.455]
  to_tower:           [26.550, 1.532]
  inv_to_tower:       [28.101, 1.642]
  dual_to_tower:      [64.698, 1.702]
  tower_norm:         [66.408, 2.940]
  tower_invert:       [30.300, 1.153]
  tower_multiply:     [85.112, 2.354]
  from_tower:         [26.995, 2.106]
  inv_from_tower:     [23.754, 1.431]
  dual_from_tower:    [61.473, 2.124]
  t_table:            [878.598, 3.039]
  inv_t_table:        [2056.354, 3.186]
  dual_t_table:       [3203.586, 3.206]
  t_table_quarters:   [826.535, 2.360]
  inv_t_table_quarters: [1943.947, 2.556]
  dual_t_table_quarters: [3023.734, 2.670]
  compact_sbox:       [202.854, 11.009]
  inv_compact_sbox:   [212.298, 11.335]
  dual_compact_sbox:  [281.421, 13.683]
  mix_column:         [207.340, 2.222]
  inv_mix_column:     [304.308, 3.993]
  dual_mix_column:    [322.808, 3.904]
  mux4_bit:           [4.152, 0.443]
  ghash_row:          [328.982, 0.950]
  product16:          [669.746, 3.058]
  ghash_reduce:       [821.144, 2.010]
  gf4_product:        [13.204, 1.298]
  gf16_product:       [53.854, 2.104]
energy:  # docs/energy.md explains these.
  clock_bit:            0.5845
  clock_gate:           0.9094
  register_input:       0.0486
  gated_input:          0.04689
  register_output:      0.3671
  xor_input:            0.1915
  xor_output:           0.3869
  mux_input:            0.1866
  mux_output:           0.3409
  gate_input:           0.07488
  gate_output:          0.007263
  logic_leakage:        0.1162
  register_leakage:     0.4271
  glitches:
    race:               0.800
    passed:             0.800
    own_growth:         0.000
    depth_growth:       1.050
    inside:             1.150
  modules:
    sbox:               [140.6, 0.786, 89.84]
    inv_sbox:           [139.6, 0.777, 86.75]
    dual_sbox:          [232.6, 0.645, 150.9]
    sbox_quarters:      [125.6, 0.366, 81.37]
    inv_sbox_quarters:  [110.1, 0.388, 71.88]
    dual_sbox_quarters: [210.5, 0.326, 146.1]
    to_tower:           [4.263, 0.051, 2.934]
    inv_to_tower:       [4.451, 0.090, 3.068]
    dual_to_tower:      [10.01, 0.155, 7.68]
    tower_norm:         [10.81, 0.104, 7.868]
    tower_invert:       [5.675, 0.087, 3.889]
    tower_multiply:     [13.38, 0.091, 10.51]
    from_tower:         [4.422, 0.071, 2.952]
    inv_from_tower:     [3.625, 0.075, 2.565]
    dual_from_tower:    [10.33, 0.228, 7.098]
    t_table:            [175.3, 0.761, 109.4]
    inv_t_table:        [405.2, 0.611, 257.5]
    dual_t_table:       [634.3, 0.616, 398.9]
    t_table_quarters:   [154.6, 0.355, 101.9]
    inv_t_table_quarters: [362.2, 0.299, 236.6]
    dual_t_table_quarters: [528.8, 0.273, 377.9]
    compact_sbox:       [75.98, 1.849, 23.77]
    inv_compact_sbox:   [91.51, 2.280, 24.83]
    dual_compact_sbox:  [139.2, 2.546, 33.18]
    mix_column:         [29.19, 0.096, 22.59]
    inv_mix_column:     [61.34, 0.468, 33.78]
    dual_mix_column:    [60.59, 0.321, 37.05]
    ghash_row:          [69.08, 0.175, 40.28]
    product16:          [105.1, 0.098, 83.62]
    ghash_reduce:       [120, 0.221, 89.12]
    gf4_product:        [1.967, 0.114, 1.518]
    gf16_product:       [8.338, 0.211, 6.236]
