{key_schedule: {slots: 4}, architecture: {topology: pipelined}}
