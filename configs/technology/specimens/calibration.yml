# The cores that the technology tables are fitted to. They are drawn by seed from the whole space,
# or chosen as changes to base.yml. `only` limits a chosen one to some technologies.
# `liberty` is any user's library, and `cells` is every library of standard cells.
# To draw only small designs, add `most_luts`, a limit on their estimate on xc7. Such a draw moves
# with the estimate, so then name its `seeds` in its place. Those below had limits of 1,400 to 12,000.
drawn:
  xc7: [{first_seed: 1, designs: 10}]
  ice40: [{first_seed: 1, designs: 16}, {seeds: [10054]}]
  osu018:
    - seeds: [2, 5, 6, 11, 12, 13, 15, 16, 18, 20, 23, 25, 26, 27, 28, 31, 32,
              3001, 3003, 3004, 3005, 3006, 3007, 3009, 3010, 3013, 3015]
  xcup: [{seeds: [3, 23, 28, 40]}]
  ecp5: [{seeds: [3, 23, 28, 7003, 7041, 7291, 7315, 7550, 7587, 7598, 7608]}]
  sg13g2: [{seeds: [8047, 8086, 8091, 8102, 8114, 8253]}]
  cells: [{seeds: [3, 63, 166, 167, 182, 228]}]
# Among standard cells, these settle the delays of control.
drawn_engines:
  cells: [{seeds: [13210, 13211, 13213]}]
  osu018: [{seeds: [13107, 13114, 13115, 13117, 15001, 15002, 15003, 15005, 15017, 15020, 15123, 15209, 15236]}, {seeds: [24001, 24002, 24003, 24008, 24009, 24010, 24013, 24014, 24017, 24020, 24022, 24027, 24029, 24030]}]
  sg13g2: [&engines {seeds: [15123, 15209, 15234, 15236, 15237, 15238, 15263]}, {seeds: [24100, 24103, 24111, 24118, 24121]}]
  sky130hd: [*engines, {seeds: [24202, 24203, 24204, 24205, 24210]}, {seeds: [27203, 27211, 27212, 27214, 27218]}]
  gf180: [*engines, {seeds: [24304, 24313, 24323, 24327, 24332]}]
  asap7: [*engines, {seeds: [24402, 24403, 24410, 24413, 24418]}]
drawn_guarded:
  cells: [{seeds: [13401, 13403, 13407]}]
  osu018: [{seeds: [18014, 18023, 18025, 18026, 18216, 18256, 18264, 18267]}, {seeds: [25002, 25004, 25005, 25006, 25007, 25008, 25009, 25011, 25012, 25013, 25014, 25015, 25017, 25018, 25020, 25021, 25023, 25024, 25025, 25026]}]
  sg13g2: [&guarded {seeds: [18203, 18204, 18207, 18208, 18210, 18212, 18213, 18215, 18216, 18217, 18264, 18267]}, {seeds: [25100, 25102, 25103, 25108, 25109, 25114, 25118, 25119, 25121, 25122, 25124, 25126]}]
  sky130hd: [*guarded, {seeds: [25202, 25203, 25206, 25209, 25212, 25215, 25216, 25217, 25218, 25224]}, {seeds: [28201, 28202, 28205, 28207, 28214, 28216, 28218, 28219, 28220, 28221]}]
  gf180: [*guarded, {seeds: [25301, 25304, 25307, 25308, 25310, 25313, 25317, 25318, 25320, 25327]}]
  asap7: [*guarded, {seeds: [25402, 25404, 25405, 25410, 25412, 25419, 25420, 25421, 25422, 25423]}]
drawn_masked:
  osu018:
    - seeds: [12000, 12009, 12013, 19018, 19025, 19033, 19104, 19140, 19145, 19208, 19235, 19258, 19416]
    - seeds: [26000, 26003, 26005, 26010, 26012, 26017, 26018, 26030, 26038, 26041]
chosen:
  round: {}
  round-composite: {architecture.sbox: composite, only: &chief [xc7, ice40, ecp5, cells]}
  round-ram: {architecture.sbox: bram}
  byte: {architecture.width: 8, only: *chief}
  byte-composite: {architecture.width: 8, architecture.sbox: composite, architecture.whitening_cycles: 0}
  half-word-stored: {architecture.width: 16, key_schedule.timing: precomputed, key_schedule.slots: 2}
  word: {architecture.width: 32, only: *chief}
  word-dual: {architecture.width: 32, architecture.supports.directions: [encrypt, decrypt]}
  word-t-table: {architecture.width: 32, architecture.sbox: t_table}
  cut-interleaved: {architecture.sbox: composite, architecture.round.0.extra_latency: 4, architecture.interleave: 5}
  table-cut-interleaved: {architecture.round.0.extra_latency: 2, architecture.interleave: 3, only: [ecp5, ice40]}
  byte-twelve-keys: {architecture.width: 8, architecture.sbox: composite, cipher.direction: decrypt, key_schedule.slots: 12, only: *chief}
  # These judge other tables, but served to develop the model of these.
  word-ram-192: {architecture.width: 32, architecture.sbox: bram, architecture.round.0.extra_latency: 1, cipher.key_bits: 192, only: [ecp5]}
  half-word-dual: {architecture.width: 16, architecture.sbox: composite, architecture.supports.directions: [encrypt, decrypt], only: &developed [ecp5, osu018, sg13g2]}
  byte-shared: {architecture.width: 8, architecture.sbox: composite, key_schedule.shared_sbox: true, only: *developed}
  word-two-sizes: {architecture.width: 32, architecture.sbox: composite, architecture.supports.key_bits: [128, 256], only: *developed}
  round-cut-once: {architecture.sbox: composite, architecture.round.0.extra_latency: 1, architecture.output_cycles: 1, only: *developed}
  byte-192: {architecture.width: 8, cipher.key_bits: 192, architecture.output_cycles: 2, only: *developed}
  byte-two-lanes: {architecture.width: 8, architecture.lanes: 2, architecture.sbox: composite, architecture.restart_cycles: 2, only: [sg13g2]}
  pipeline: {architecture.topology: pipelined, only: [osu018]}
  parallel: {architecture.topology: parallel, only: [osu018]}
