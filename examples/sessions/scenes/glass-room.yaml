room: [6, 6]
start: {at: [1, 1], facing: 45}
objects:
  - {kind: sofa, at: [3, 5.5]}
  - {kind: chair, at: [5.4, 1]}
  - {name: glass, kind: block, at: [3, 3.5], facing: 90, size: [6, 0.1, 1.2], hidden: true}
