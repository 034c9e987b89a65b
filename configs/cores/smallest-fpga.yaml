# The fewest LUTs that encrypt AES-128: what this finds.
#
#   aessim explore --config iterative --minimize luts
extends: smallest-asic
architecture:
  sbox: lut
target:
  technology: xc7
