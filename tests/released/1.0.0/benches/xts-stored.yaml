{cipher: {mode: xts}, key_schedule: {timing: precomputed}, architecture: {topology: iterative, width: 32}}
