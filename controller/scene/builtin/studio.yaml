room: [6, 5]
start: {at: [1, 1], facing: 60}
objects:
  - {name: sofa, kind: sofa, at: [2.0, 4.55], facing: 270, color: "#7a8f5c"}
  - {name: lamp, kind: lamp, at: [0.5, 4.6], facing: 270}
  - {name: armchair, kind: armchair, at: [0.45, 2.7], facing: 0}
  - {name: bed, kind: bed, at: [5.4, 3.92], facing: 270, size: [1.1, 2.1, 0.95]}
  - {name: table, kind: table, at: [3.2, 0.42], facing: 90, size: [1.2, 0.7, 0.74]}
  - {name: cup, kind: cup, on: table}
  - {name: chair, kind: chair, at: [4.4, 0.4], facing: 100}
  - {name: shelf, kind: shelf, at: [5.8, 1.6], facing: 180}
  - {name: book, kind: book, on: table}
  - {name: box, kind: box, at: [3.7, 4.7], facing: 270}
