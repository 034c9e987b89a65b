# A network card's GCM engine, which must hold 25 Gb/s at every Ethernet frame size.
cipher: {mode: gcm}
key_schedule:
  slots: 16
workload:
  size: 65 B               # The hardest size: its last byte needs a block of its own.
  messages: 16
  rate: 25 Gb/s
  overhead: 20 B           # The preamble, and the gap between frames.
target: {device: xc7k325t}
architecture:
  topology: pipelined
  clock: auto
  stream: {width: 256}
