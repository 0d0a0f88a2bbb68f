# The skills, styles and objects of one script in Table 13 of SIMS, spelled and laid out as there.
summary: "A find on the shelf, and a rest on the sofa."
keyframes:
  - {skill: loco, style: neutral, object: , captions: stepping sideways}
  - {skill: touch, style: neutral, object: shelf, captions: "-"}
  - {skill: carry, style: neutral, object: vase, captions: with care}
  - {skill: liedown, style: neutral, object: sofa, captions: knees bent}
