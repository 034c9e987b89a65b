# The designs that judge what is said of a device, in the form of held-out.yml. The `packed` ones
# give the logic cells that nextpnr needs. The chosen `ultraplus` ones give that family's
# delay_factor, and the drawn ones judge it.
drawn:
  ice40-packed: [{first_seed: 10000, designs: 20, most_luts: 1400}]
  ecp5-packed: [{first_seed: 11000, designs: 7, most_luts: 1400}]
  ice40-ultraplus: [{first_seed: 12000, designs: 3, most_luts: 800}]
drawn_engines:
  ice40-packed: [{first_seed: 13000, designs: 2, most_luts: 2500}]
  ecp5-packed: [{first_seed: 14000, designs: 1, most_luts: 2500}]
chosen:
  # Its LUTs, its flip-flops and its block RAMs are each within an UP5K's.
  two-lanes-stored-256:
    only: [ice40-packed]
    architecture: {sbox: bram, width: 32, lanes: 2, input_cycles: 4, output_cycles: 1}
    architecture.round: [{units: [sub_bytes, shift_rows], extra_latency: 1}, {units: [mix_columns, add_round_key]}]
    key_schedule: {timing: precomputed, storage: registers}
    cipher.key_bits: 256
  byte: {architecture.width: 8, only: &fitted [ice40-ultraplus]}
  byte-composite: {architecture.width: 8, architecture.sbox: composite, architecture.whitening_cycles: 0, only: *fitted}
  round-ram: {architecture.sbox: bram, only: *fitted}
