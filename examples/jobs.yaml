themes:
  - comes home exhausted and sinks into the sofa
  - ten minutes late for the wedding
  - a lazy Sunday
scenes: [apartment, studio, room.yaml]
count: 9
seed: 0
exports: [npz, bvh]
