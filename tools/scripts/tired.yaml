# Model-written short scripts. Objects are kinds: composing fits them to a scene.
long_day:
  summary: "Coming home exhausted after a long day, and sinking into the sofa."
  style: tired
  keyframes:
    - {skill: walk, caption: dragging the feet}
    - {skill: idle, caption: "a long, weary yawn", seconds: 6}
    - {skill: sit, object: sofa, caption: sinking into the cushions, seconds: 5}
lights_out:
  summary: "Sleepy late at night, turning off the lamp and going to bed."
  style: tired
  keyframes:
    - {skill: idle, caption: yawning, seconds: 5}
    - {skill: reach, object: lamp, caption: switching off the light}
    - {skill: lie, object: bed, caption: flat on the back, seconds: 4}
catch_a_breath:
  summary: "Worn out by hard work, resting a hand on the table before sitting down."
  style: tired
  keyframes:
    - {skill: walk, object: table, caption: "slow, heavy steps"}
    - {skill: reach, object: table, caption: a hand on the table for support, seconds: 1.5}
    - {skill: sit, object: chair, caption: slumped, seconds: 4}
barely_awake:
  summary: "Groggy in the early morning, shuffling off in search of coffee."
  style: tired
  keyframes:
    - {skill: idle, caption: rolling a stiff neck, seconds: 5}
    - {skill: walk, object: cup, caption: "shuffling, half asleep"}
    - {skill: reach, object: cup, caption: feeling for the cup}
nodding_off:
  summary: "Too drowsy to stay awake, nodding off in the armchair."
  style: tired
  keyframes:
    - {skill: walk, object: armchair, caption: head drooping}
    - {skill: sit, object: armchair, caption: dozing, seconds: 6}
aching_all_over:
  summary: "Weary and aching after a long journey, trudging on and stopping to stretch."
  style: tired
  keyframes:
    - {skill: walk, caption: trudging}
    - {skill: idle, caption: easing an aching back, seconds: 5}
    - {skill: reach, object: shelf, caption: steadying oneself}
