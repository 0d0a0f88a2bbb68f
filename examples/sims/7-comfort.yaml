# The skills, styles and objects of one script in Table 13 of SIMS, spelled and laid out as there.
summary: "Looking for comfort when it is all too much."
keyframes:
  - {skill: sit, style: stressed, object: armchair, captions: "head down, hands in the lap"}
  - {skill: touch, style: armchair, object: "-", captions: }
  - {skill: loco, style: stressed, object: sofa, captions: "slowly, hands clasped behind"}
  - {skill: lie, style: stressed, object: sofa, captions: curled up on the left side}
