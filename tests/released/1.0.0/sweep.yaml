extends: iterative
workload: {size: 64 B}
sweep:
  vary:
    architecture.lanes: [1, 2]
    cipher.mode: [ecb, gcm]
