# Model-written short scripts. Objects are kinds: composing fits them to a scene.
bad_news:
  summary: "Heartbroken by bad news on the phone, standing in tears and then sitting down."
  style: sad
  keyframes:
    - {skill: reach, object: phone, caption: putting the phone down}
    - {skill: idle, caption: weeping}
    - {skill: sit, object: sofa, caption: head bowed, seconds: 5}
a_keepsake:
  summary: "Missing someone who has gone, and touching a keepsake on the shelf."
  style: sad
  keyframes:
    - {skill: walk, object: shelf, caption: "slowly, head down"}
    - {skill: reach, object: shelf, caption: a lingering touch, seconds: 2}
    - {skill: idle, caption: lost in memories}
empty_house:
  summary: "Lonely in an empty house, wandering about with nothing to do."
  style: sad
  keyframes:
    - {skill: walk, caption: aimless and slow}
    - {skill: idle, caption: staring at the floor, seconds: 4}
    - {skill: sit, object: chair, caption: alone at the table, seconds: 4}
cannot_face_the_day:
  summary: "Too depressed to face the day, going back to lie in bed."
  style: sad
  keyframes:
    - {skill: idle, caption: shoulders sagging, seconds: 4}
    - {skill: walk, object: bed, caption: a defeated walk}
    - {skill: lie, object: bed, caption: staring at the ceiling, seconds: 4}
turned_down:
  summary: "Disappointed after a rejection, turning off the light to sit in the dark."
  style: sad
  keyframes:
    - {skill: walk, object: lamp, caption: crestfallen}
    - {skill: reach, object: lamp, caption: switching off the light}
    - {skill: sit, object: armchair, caption: hunched over, seconds: 5}
rainy_afternoon:
  summary: "A gloomy, melancholy rainy afternoon, sighing beside a wilting plant."
  style: sad
  keyframes:
    - {skill: walk, object: plant, caption: moping}
    - {skill: reach, object: plant, caption: touching a drooping leaf, seconds: 1.5}
    - {skill: idle, caption: a deep sigh, seconds: 4}
