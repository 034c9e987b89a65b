# The beacon's frames on a link that is never idle, with the design at its highest clock.
extends: beacon.yaml
workload:
  rate: null
architecture:
  clock: auto
