# OpenTitan's AES without masking: a round a cycle, both directions, every key size.
#
# From its documentation, not from simulating its RTL: 12, 14 or 16 cycles a block, and as many
# again once for each key before it decrypts.
key_schedule:
  timing: on_the_fly
  setup_cycles: 2          # Making the last round key is a whole pass, load and whitening included.
architecture:
  topology: iterative
  input_cycles: 1
  whitening_cycles: 1
  sbox: compact            # Canright's structure, which it uses on an ASIC.
  supports:
    directions: [encrypt, decrypt]
    key_bits: [128, 192, 256]
