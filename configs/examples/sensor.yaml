# A sensor's CCM engine, for 802.15.4 frames at 250 kb/s, clocked by the radio's 4 MHz.
cipher:
  mode: ccm
  tag_bits: 64
  aad: 69dc842143 020000000048deac 01 0500000004  # A header, which is sent in clear.
workload:
  size: 100 B
  messages: 2
  rate: 250 kb/s
target: {technology: osu018}
architecture:
  topology: iterative
  clock: 4 MHz
  stream: {width: 8}
