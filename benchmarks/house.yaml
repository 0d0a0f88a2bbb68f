# Two of many things, so that commands must say which, and so that a failure leaves a substitute.
rooms:
  - {name: living room, from: [0, 0], to: [7, 6]}
  - {name: bedroom, from: [7, 2], to: [12, 6]}
  - {name: kitchen, from: [7, -2], to: [12, 2]}
doors:
  - {at: [7, 2.9], width: 1.1}
  - {at: [7, 1.0], width: 1.1}
start: {at: [3.3, 1.2], facing: 90}
objects:
  - {name: chair_1, kind: chair, at: [1.3, 5.5], facing: 270, color: "#c0392b"}
  - {name: sofa_1, kind: sofa, at: [3.5, 5.5], facing: 270}
  - {name: chair_2, kind: chair, at: [5.7, 5.5], facing: 270, color: "#2e5fb8"}
  - {name: lamp_1, kind: lamp, at: [0.35, 4.4], facing: 0}
  - {name: armchair, kind: armchair, at: [0.5, 2.8], facing: 0}
  - {name: coffee_table, kind: coffee_table, at: [3.5, 3.6], facing: 90}
  - {name: book, kind: book, on: coffee_table}
  - {name: shelf, kind: shelf, at: [6.76, 4.4], facing: 180}
  - {name: sideboard, kind: counter, at: [4.9, 0.28], facing: 90, size: [1.7, 0.42, 0.55], color: "#b5895a"}
  - {name: vase, kind: vase, on: sideboard, at: [5.58, 0.36]}
  - {name: tv, kind: tv, on: sideboard}
  - {name: plant, kind: plant, at: [0.4, 0.4]}
  - {name: box_1, kind: box, at: [1.9, 0.3], facing: 90, size: [0.42, 0.3, 0.3]}
  - {name: box_2, kind: box, at: [0.3, 1.5], facing: 0, size: [0.28, 0.22, 0.22]}
  - {name: bed, kind: bed, at: [10.88, 4.95], facing: 180}
  - {name: nightstand, kind: nightstand, at: [11.72, 3.85], facing: 180}
  - {name: phone, kind: phone, on: nightstand}
  - {name: wardrobe, kind: wardrobe, at: [7.8, 5.64], facing: 270}
  - {name: sofa_2, kind: sofa, at: [9.5, 2.5], facing: 90, color: "#7a8f5c"}
  - {name: lamp_2, kind: lamp, at: [11.6, 2.5], facing: 180}
  - {name: toy, kind: toy, at: [9.0, 5.7], facing: 270}
  - {name: table, kind: table, at: [9.4, -1.5], facing: 90}
  - {name: cup, kind: cup, on: table}
  - {name: stool, kind: stool, at: [7.8, -1.5], facing: 90}
  - {name: counter, kind: counter, at: [11.64, 0.4], facing: 180}
