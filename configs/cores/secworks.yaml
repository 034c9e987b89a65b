# The aes_core of secworks/aes: SubBytes a word at a time, with stored round keys.
#
# Under Verilator its RTL takes 53 cycles a block after 15 of key set-up, and with a 256-bit key
# 73 after 19.
key_schedule:
  storage: registers
  timing: precomputed
  setup_cycles: 5          # Control states around the expansion's one round key a cycle.
  shared_sbox: true        # The key path borrows the four S-boxes.
architecture:
  topology: iterative
  input_cycles: 1
  whitening_cycles: 1
  round:
    - units: [sub_bytes]
      width: 32
    - units: [shift_rows, mix_columns, add_round_key]
  output_cycles: 1
  sbox: lut
  supports:
    directions: [encrypt, decrypt]
    key_bits: [128, 256]
