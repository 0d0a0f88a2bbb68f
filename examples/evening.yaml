summary: Worn out, she tidies up and goes to bed.
style: tired
keyframes:
  - {skill: carry, object: box, to: table}
  - {skill: sit, object: chair, seconds: 4}
  - {skill: reach, object: lamp, hand: left}
  - {skill: walk, to: [2.8, 2.2], facing: bed}
  - {skill: lie, object: bed, caption: on her left side, seconds: 5}
