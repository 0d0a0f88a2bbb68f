room: [6, 5]
start: {at: [1, 1], facing: 90}
objects:
  - {name: bed, kind: bed, at: [4.9, 3.2], facing: 180}
  - {name: lamp, kind: lamp, at: [0.4, 4.6]}
  - {name: chair, kind: chair, at: [2.2, 4.6], facing: 270, seat_height: 0.42}
  - {name: table, kind: table, at: [3.6, 0.5], facing: 90}
  - {name: cup, kind: cup, on: table}
  - {name: box, kind: box, at: [0.4, 2.8], mass: 3}
