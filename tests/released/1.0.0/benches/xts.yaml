{cipher: {mode: xts, direction: decrypt, key_bits: 256}, architecture: {topology: pipelined}}
