# The cores that judge the technology tables. They are drawn by seed from the whole space, or chosen
# as changes to base.yml. Each was settled before it was synthesised. Never fit a table to one, nor
# change the cost model to suit one: draw new ones from later seeds instead.
# `seeds` are the first that were small, as calibration.yml explains. In LUTs on xc7, the limit was
# 1,400 for Lattice's cores and 2,500 or 3,000 for their engines, 5,000 for Xilinx's masked cores,
# 12,000 for osu018 (9,000 if masked), and 6,000 for other standard cells.
drawn:
  # Only the last run is small enough to be placed.
  ice40:
    - {first_seed: 2002, designs: 4}
    - {first_seed: 2007, designs: 2}
    - {first_seed: 2010, designs: 2}
    - {seeds: [2141, 2288, 2414, 2445, 2448]}
  ecp5: [{seeds: [7822, 7826, 8047, 8086, 8091, 8102, 8114, 8253, 8322, 8416, 8463, 8492, 8509, 8562, 8610, 8616, 8621, 8684]}]
  liberty: [{seeds: [9720, 9919, 10014, 10054, 10057, 10116]}]
drawn_engines:
  xc7: [{first_seed: 5200, designs: 7}, {first_seed: 5209, designs: 7}]
  xcup: [{first_seed: 6200, designs: 5}]
  osu018: [{seeds: [27000, 27001, 27002, 27004, 27006, 27007, 27008, 27010, 27012, 27014, 27020, 27022, 27023, 27031]}]
  sg13g2: [{seeds: [27100, 27103, 27113, 27121, 27123]}]
  sky130hd: [{seeds: [30204, 30208, 30212, 30213, 30222]}, {seeds: [30224, 30225, 30228, 30231, 30234]}]
  gf180: [{seeds: [27300, 27305, 27308, 27312, 27316]}]
  asap7: [{seeds: [27402, 27403, 27408, 27412, 27413]}]
  ice40: [{seeds: [15361, 15454, 15463, 15550, 15568]}]
  ecp5: [{seeds: [16020, 16027, 16041, 16044, 16047]}]
# These have the guards of a core's ports, as do masked cores and those with narrow ports.
drawn_guarded:
  xc7: [{first_seed: 4100, designs: 20}]
  xcup: [{first_seed: 6100, designs: 7}]
  ice40: [{seeds: [25509, 25574, 25724, 25794, 25803, 25913, 25964, 25991, 26012, 26116]}]
  osu018: [{seeds: [28001, 28003, 28004, 28005, 28008, 28009, 28013, 28016, 28017, 28021, 28024, 28026, 28027, 28028, 28029, 28031, 28035, 28036, 28037, 28041]}]
  sg13g2: [{seeds: [28100, 28105, 28106, 28109, 28110, 28112, 28118, 28119, 28122, 28126, 28127, 28128]}]
  sky130hd: [{seeds: [31201, 31207, 31211, 31216, 31218, 31220, 31225, 31230, 31235, 31236]}, {seeds: [31241, 31242, 31243, 31244, 31246, 31248, 31251, 31253, 31255, 31257]}]
  gf180: [{seeds: [28303, 28307, 28309, 28310, 28312, 28317, 28318, 28319, 28320, 28321]}]
  asap7: [{seeds: [28403, 28404, 28405, 28406, 28407, 28408, 28410, 28414, 28419, 28421]}]
drawn_peripherals:
  xc7: [{first_seed: 70000, designs: 10}]
drawn_serial:
  # 90208 draws serial-table.
  xc7: [{first_seed: 90200, designs: 8}, {first_seed: 90209, designs: 2}]
drawn_masked:
  xc7: [{seeds: [11572, 11596, 11615, 11636, 11647, 11677]}]
  xcup: [{seeds: [11348, 11369, 11408]}]
  osu018: [{seeds: [29010, 29017, 29021, 29022, 29035, 29041, 29042, 29044, 29046, 29051]}]
chosen:
  guarded-round: {only: [xc7]}
  guarded-ram-256: {architecture.sbox: bram, cipher.key_bits: 256, only: [xc7]}
  pipeline: {architecture.topology: pipelined, only: &judged [xc7, ice40]}
  parallel: {architecture.topology: parallel, only: *judged}
  # No drawn design but a serial one has compact S-boxes.
  round-compact: {architecture.sbox: compact, only: &compact [xc7, ice40, osu018]}
  word-compact-dual: {architecture.width: 32, architecture.sbox: compact, architecture.supports.directions: [encrypt, decrypt], only: *compact}
  # Small enough to be placed on an HX8K, which few drawn ones are.
  word-ram-192: {architecture.width: 32, architecture.sbox: bram, architecture.round.0.extra_latency: 1, cipher.key_bits: 192, only: &most [xc7, xcup, ice40, spartan3a, virtex4, liberty]}
  half-word-dual: {architecture.width: 16, architecture.sbox: composite, architecture.supports.directions: [encrypt, decrypt], only: *most}
  byte-shared: {architecture.width: 8, architecture.sbox: composite, key_schedule.shared_sbox: true, only: *most}
  word-two-sizes: {architecture.width: 32, architecture.sbox: composite, architecture.supports.key_bits: [128, 256], only: *most}
  round-cut-once: {architecture.sbox: composite, architecture.round.0.extra_latency: 1, architecture.output_cycles: 1, only: &small [ice40, xcup, liberty]}
  byte-192: {architecture.width: 8, cipher.key_bits: 192, architecture.output_cycles: 2, only: *small}
  byte-two-lanes: {architecture.width: 8, architecture.lanes: 2, architecture.sbox: composite, architecture.restart_cycles: 2, only: [ice40, liberty]}
  word-forked: {architecture.width: 32, architecture.sbox: composite, key_schedule.variant: fork_join, only: [ice40]}
  half-word-overlap: {architecture.width: 16, architecture.overlap_io: true, architecture.input_cycles: 8, only: [ice40]}
  byte-stages-256:
    only: [ice40]
    architecture.round: [{units: [sub_bytes], width: 8}, {units: [shift_rows, mix_columns, add_round_key], width: 32}]
    cipher.key_bits: 256
  # The xts example with 1,024 slots, whose round keys are in block RAM.
  xts-1024-slots:
    only: [xc7]
    cipher.mode: xts
    cipher.direction: decrypt
    cipher.key_bits: 256
    key_schedule.timing: precomputed
    key_schedule.slots: 1024
    architecture.topology: pipelined
  # Each of the rest won its search when it was chosen. A later table may prefer another.
  # The winner of: aessim explore --config pipeline --set cipher.mode=ctr --set workload.size=16KiB --set target.device=xc7a35t --require 'throughput_gbps>=10' --minimize luts
  smallest-at-10g:
    only: [xc7]
    cipher.mode: ctr
    architecture.lanes: 3
    architecture.whitening_cycles: 0
    architecture.sbox: bram
    architecture.round: [{units: [sub_bytes], extra_latency: 1}, {units: [shift_rows, mix_columns, add_round_key]}]
    architecture.interleave: 3
  # The winner of: aessim explore --config pipeline --set cipher.mode=ctr --set cipher.key_bits=256 --set workload.size=64KiB --require 'throughput_gbps>=25' --minimize luts
  smallest-256-at-25g:
    only: [xc7]
    cipher.mode: ctr
    cipher.key_bits: 256
    key_schedule.timing: precomputed
    architecture.topology: pipelined
    architecture.sbox: bram
  # The winner of: aessim explore --config pipeline --set cipher.mode=ctr --set cipher.key_bits=256 --set workload.size=256KiB --require 'throughput_gbps>=100' --minimize luts
  smallest-256-at-100g:
    only: [xc7]
    cipher.mode: ctr
    cipher.key_bits: 256
    architecture.topology: pipelined
    architecture.lanes: 2
    architecture.sbox: bram
    architecture.round: [{units: [sub_bytes], extra_latency: 1}, {units: [shift_rows, mix_columns, add_round_key]}]
  # The winner of: aessim explore --config pipeline --minimize luts
  smallest-of-all:
    only: [xc7]
    architecture.whitening_cycles: 0
    architecture.sbox: bram
    architecture.width: 8
    architecture.round: [{units: [sub_bytes, shift_rows, mix_columns, add_round_key], extra_latency: 1}]
  # The winner of: aessim explore --config pipeline --set cipher.mode=ctr --set workload.size=4KiB --require 'throughput_gbps>=2' --require 'brams==0' --minimize luts
  smallest-without-ram-at-2g:
    only: [xc7]
    cipher.mode: ctr
    architecture.whitening_cycles: 0
  # The winner of: aessim explore --config pipeline --set cipher.mode=cbc --require 'luts<=4000' --maximize throughput_gbps
  fastest-cbc:
    only: [xc7]
    cipher.mode: cbc
    key_schedule.timing: precomputed
    architecture.whitening_cycles: 0
    architecture.sbox: t_table
    architecture.fuse: 2
  # The winner of: aessim explore --config pipeline --set cipher.direction=decrypt --set cipher.key_bits=192 --set workload.size=16KiB --require 'brams==0' --require 'luts<=12000' --maximize throughput_per_area
  densest-decryption:
    only: [xc7]
    cipher.direction: decrypt
    cipher.key_bits: 192
    key_schedule.timing: precomputed
    architecture.topology: pipelined
    architecture.width: 64
  # The winner of: aessim explore --config pipeline --set cipher.mode=gcm --set workload.size=1500 --require 'throughput_gbps>=1' --minimize luts
  smallest-gcm-at-1g:
    only: [xc7]
    cipher.mode: gcm
    architecture.whitening_cycles: 0
    architecture.sbox: bram
    architecture.round: [{units: [sub_bytes, shift_rows, mix_columns, add_round_key], extra_latency: 1}]
    architecture.ghash: {interval: 16, extra_latency: 0, lanes: 1}
  # The winner of: aessim explore --config pipeline --set cipher.mode=xts --set cipher.direction=decrypt --set cipher.key_bits=256 --set workload.size=4KiB --require 'throughput_gbps>=5' --minimize luts
  smallest-xts-at-5g:
    only: [xc7]
    cipher.mode: xts
    cipher.direction: decrypt
    cipher.key_bits: 256
    architecture.whitening_cycles: 0
    architecture.sbox: bram
    architecture.round: [{units: [sub_bytes, shift_rows, mix_columns, add_round_key], extra_latency: 1}]
    architecture.round_copies: 5
    architecture.interleave: 10
  # The winner of: aessim explore --config pipeline --require 'luts<=3000' --require 'throughput_gbps>=1' --maximize fmax_mhz
  fastest-clock:
    only: [xc7]
    architecture.whitening_cycles: 0
    architecture.sbox: bram
    architecture.round: [{units: [sub_bytes], extra_latency: 1}, {units: [shift_rows, mix_columns, add_round_key]}]
    architecture.interleave: 3
  # An engine for each of three worked examples.
  engine-nic:
    only: [xc7]
    cipher.mode: gcm
    key_schedule: {timing: precomputed, slots: 16}
    architecture.topology: pipelined
    architecture.lanes: 2
    architecture.sbox: bram
    architecture.ghash.lanes: 2
    architecture.stream.width: 256
  engine-drive:
    only: [xc7]
    cipher: {mode: xts, direction: decrypt, key_bits: 256}
    key_schedule: {timing: precomputed, slots: 1024}
    architecture.topology: pipelined
    architecture.sbox: bram
    architecture.stream.width: 128
  engine-sensor:
    only: [xc7, ice40]
    cipher: {mode: ccm, tag_bits: 64}
    architecture.width: 8
    architecture.sbox: compact
    architecture.whitening_cycles: 0
    architecture.stream.width: 8
  # The presets smallest-asic and smallest-fpga, and narrow ports on other cores.
  serial-compact: {architecture.port_width: 8, architecture.width: 8, architecture.input_cycles: 16, architecture.whitening_cycles: 0, architecture.sbox: compact, only: [xc7, ice40, osu018]}
  serial-table: {architecture.port_width: 8, architecture.width: 8, architecture.input_cycles: 16, architecture.whitening_cycles: 0, only: [xc7, ice40]}
  round-word-ports: {architecture.port_width: 32, architecture.sbox: composite, only: [xc7, ice40]}
