# The fewest LUTs that encrypt AES-128, in a serial core.
#
# It is what this search finds:
#   aessim explore --config iterative --minimize luts
extends: smallest-asic
architecture:
  sbox: lut
target:
  technology: xc7
