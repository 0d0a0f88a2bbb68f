# The skills, styles and objects of one script in Table 13 of SIMS, spelled and laid out as there.
summary: "Exhausted, and off to bed."
keyframes:
  - {skill: idle, style: tired, object: "-", captions: "doubled over, hands on the knees"}
  - {skill: loco, style: tired, object: lamp, captions: "stooping, head down"}
  - {skill: touch, style: "-", object: lamp, captions: "-"}
  - {skill: loco, style: neutral, object: "-", captions: stepping backwards}
  - {skill: lie, style: tired, object: bed, captions: stretched out flat}
