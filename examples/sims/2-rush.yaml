# The skills, styles and objects of one script in Table 13 of SIMS, spelled and laid out as there.
summary: "A worried dash across the living room."
keyframes:
  - {skill: loco, style: anxious, object: "-", captions: "hurrying on, worried"}
  - {skill: touch, style: "-", object: shelf, captions: "-"}
  - {skill: idle, style: anxious, object: "-", captions: pacing about}
  - {skill: loco, style: hurried, object: table, captions: long strides}
