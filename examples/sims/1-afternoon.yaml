# The skills, styles and objects of one script in Table 13 of SIMS, spelled and laid out as there.
summary: "An easy afternoon spent around the sofa."
keyframes:
  - {skill: loco, style: neutral, object: "-", captions: an even walk straight ahead}
  - {skill: idle, style: relaxed, object: "-", captions: loosening up}
  - {skill: sit, style: relaxed, object: sofa, captions: reclined with the legs out and the hands behind the head}
  - {skill: getup, style: neutral, object: sofa, captions: "-"}
  - {skill: touch, style: "-", object: shelf, captions: "-"}
