# The fewest gates that encrypt AES-128, in a serial core.
#
# It is what this search finds:
#   aessim explore --config iterative --set target.technology=osu018 --minimize gate_equivalents
architecture:
  topology: iterative
  port_width: 8            # With the next three, this makes it a serial core.
  width: 8
  input_cycles: 16
  whitening_cycles: 0
  sbox: compact
target:
  technology: osu018
