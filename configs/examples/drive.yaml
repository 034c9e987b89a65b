# A drive's XTS-AES-256 engine, which reads and writes 4 KiB sectors under 1,024 keys.
cipher: {mode: xts, direction: decrypt, key_bits: 256}
key_schedule:
  slots: 1024              # A slot holds a data key and its tweak key.
workload:
  size: 4 KiB
  messages: 4
  rate: 8 Gb/s
target: {device: xc7k325t}
architecture:
  topology: pipelined
  clock: auto
  stream: {width: 128}
