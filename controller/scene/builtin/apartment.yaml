rooms:
  - {name: living room, from: [0, 0], to: [5.6, 5.4]}
  - {name: bedroom, from: [5.6, 2.0], to: [9.6, 5.4]}
  - {name: kitchen, from: [5.6, -1.6], to: [9.6, 2.0]}
doors:
  - {at: [5.6, 2.85], width: 1.0}
  - {at: [5.6, 0.95], width: 1.1}
start: {at: [1.0, 0.7], facing: 70}
objects:
  - {name: sofa, kind: sofa, at: [2.9, 4.9], facing: 270}
  - {name: lamp, kind: lamp, at: [1.35, 4.95], facing: 270}
  - {name: armchair, kind: armchair, at: [0.5, 3.2], facing: 0}
  - {name: coffee_table, kind: coffee_table, at: [2.9, 3.2], facing: 90}
  - {name: book, kind: book, on: coffee_table}
  - {name: shelf, kind: shelf, at: [5.36, 4.5], facing: 180}
  - {name: vase, kind: vase, on: sideboard, at: [3.78, 0.36]}
  - {name: sideboard, kind: counter, at: [3.1, 0.28], facing: 90, size: [1.7, 0.42, 0.55], color: "#b5895a"}
  - {name: tv, kind: tv, on: sideboard}
  - {name: plant, kind: plant, at: [0.4, 5.0]}
  - {name: box, kind: box, at: [0.3, 1.8], facing: 0}
  - {name: bed, kind: bed, at: [8.48, 4.3], facing: 180}
  - {name: nightstand, kind: nightstand, at: [9.32, 3.25], facing: 180}
  - {name: phone, kind: phone, on: nightstand}
  - {name: wardrobe, kind: wardrobe, at: [6.3, 5.04], facing: 270}
  - {name: toy, kind: toy, at: [8.2, 2.25], facing: 90}
  - {name: table, kind: table, at: [7.7, -1.1], facing: 90}
  - {name: cup, kind: cup, on: table}
  - {name: chair, kind: chair, at: [6.4, -1.15], facing: 75}
  - {name: counter, kind: counter, at: [9.24, 0.8], facing: 180}
  - {name: apple, kind: food, on: counter}
  - {name: stool, kind: stool, at: [7.7, 1.68], facing: 270}
