{key_schedule: {timing: precomputed}, architecture: {topology: iterative, lanes: 2, supports: {directions: [encrypt, decrypt]}}}
