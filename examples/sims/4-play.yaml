# The skills, styles and objects of one script in Table 13 of SIMS, spelled and laid out as there.
summary: "Playing with a toy, then taking it to the sofa."
keyframes:
  - {skill: loco, style: happy, object: wardrobe, captions: bouncing along}
  - {skill: carry, style: happy, object: toy, captions: gleefully}
  - {skill: loco, style: happy, object: sofa, captions: bouncing along}
  - {skill: sitdown, style: relaxed, object: sofa, captions: "legs crossed, propped on the hands"}
