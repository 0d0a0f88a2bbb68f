# Model-written short scripts. Objects are kinds: composing fits them to a scene.
after_the_quarrel:
  summary: "Furious after an argument, storming across the room and sitting down to fume."
  style: angry
  keyframes:
    - {skill: walk, caption: storming across the room}
    - {skill: idle, caption: gesturing in a rage}
    - {skill: sit, object: armchair, caption: "fuming, leaning forward", seconds: 4}
hand_on_the_table:
  summary: "Losing one's temper, marching to the table and slapping a hand down on it."
  style: angry
  keyframes:
    - {skill: walk, object: table, caption: marching}
    - {skill: reach, object: table, caption: a hand slapped down}
    - {skill: idle, caption: seething, seconds: 4}
rude_message:
  summary: "Outraged by a rude phone message, pacing and ranting."
  style: angry
  keyframes:
    - {skill: reach, object: phone, caption: jabbing at the phone}
    - {skill: walk, caption: pacing furiously}
    - {skill: idle, caption: ranting at nobody}
noisy_neighbours:
  summary: "Irritated by noisy neighbours, jumping up from the sofa to complain."
  style: angry
  keyframes:
    - {skill: sit, object: sofa, caption: trying to ignore the noise}
    - {skill: getup, object: sofa, caption: having had enough}
    - {skill: walk, caption: stomping off}
    - {skill: idle, caption: shouting at the wall, seconds: 4}
broken_television:
  summary: "Frustrated that the television is broken again, prodding it and giving up."
  style: angry
  keyframes:
    - {skill: walk, object: tv, caption: an irritated walk}
    - {skill: reach, object: tv, caption: prodding it}
    - {skill: idle, caption: exasperated, seconds: 3}
    - {skill: sit, object: sofa, caption: sulking}
unfair_day:
  summary: "Coming home resentful from an unfair day at work, snapping on the light."
  style: angry
  keyframes:
    - {skill: walk, caption: "heavy, hard steps"}
    - {skill: reach, object: lamp, caption: snapping on the light}
    - {skill: idle, caption: going over it all again, seconds: 4}
