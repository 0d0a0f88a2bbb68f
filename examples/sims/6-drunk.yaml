# The skills, styles and objects of one script in Table 13 of SIMS, spelled and laid out as there.
summary: "Reeling about the living room after too many."
keyframes:
  - {skill: idle, style: drunk, object: "-", captions: swaying}
  - {skill: loco, style: drunk, object: sofa, captions: weaving}
  - {skill: sit, style: drunk, object: sofa, captions: one leg hugged and the other out}
  - {skill: touch, style: sofa, object: "-", captions: }
  - {skill: loco, style: drunk, object: sofa, captions: weaving}
  - {skill: lie, style: tired, object: sofa, captions: stretched out flat}
