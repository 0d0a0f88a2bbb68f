# The skills, styles and objects of one script in Table 13 of SIMS, spelled and laid out as there.
summary: "In a temper: a rap on the table, then a sulk."
keyframes:
  - {skill: loco, style: angry, object: "-", captions: marching}
  - {skill: idle, style: angry, object: "-", captions: stamping a foot}
  - {skill: touch, style: "-", object: table, captions: }
  - {skill: sit, style: angry, object: armchair, captions: arms folded}
