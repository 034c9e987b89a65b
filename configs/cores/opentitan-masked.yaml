# OpenTitan's AES with its first-order masking: 16 S-boxes that take 5 cycles, a block at a time.
#
# From its documentation, not from simulating its RTL: 56 cycles for AES-128, and 66 for AES-192.
# For AES-256 it starts without waiting for a key word, and takes 72 where this takes 76. Its
# S-boxes are other gadgets than aessim's, and take 28 random bits.
extends: opentitan
architecture:
  masking: {order: 1}
  whitening_cycles: 5      # It waits here for the first key word's S-boxes.
  round:
    - extra_latency: 4
key_schedule:
  setup_cycles: 6          # Making the last round key is a whole pass, load and whitening included.
