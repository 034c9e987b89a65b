# Chosen by aessim explore: lanes 8, fuse 2
version: 1
name: explored
cipher:
  mode: ctr
  direction: encrypt
  key_bits: 128
  key: "c2ec1e0ce4a573265e5a8b189434cc44"
  iv: "36de43824aa94c3dd5b1d8587bd1ce6a"
key_schedule:
  variant: standard
  timing: on_the_fly
  step: round_key
  setup_cycles: 0
  slots: 1
  rcon_byte: 0
workload:
  size: 1024
  messages: 1
  keys: 1
  overhead: 0
  seed: 1
architecture:
  topology: pipelined
  clock: auto
  lanes: 8
  input_cycles: 1
  whitening_cycles: 1
  output_cycles: 0
  sbox: bram
  supports:
    directions: [encrypt]
    key_bits: [128]
  width: 128
  round:
    - units: [sub_bytes, shift_rows, mix_columns, add_round_key]
      width: auto
      interval: auto
      extra_latency: 0
  uniform_rounds: false
  fuse: 2
  ghash:
    interval: 1
    extra_latency: 0
    lanes: 1
target:
  technology: osu018
