# Model-written short scripts. Objects are kinds: composing fits them to a scene.
good_news:
  summary: "Overjoyed at wonderful news on the phone, celebrating around the room."
  style: happy
  keyframes:
    - {skill: reach, object: phone, caption: checking the message}
    - {skill: idle, caption: cheering with both arms}
    - {skill: walk, caption: "a bouncing, delighted walk"}
    - {skill: sit, object: sofa, caption: beaming}
home_at_last:
  summary: "Glad to be home after a great day, turning on the light with a smile."
  style: happy
  keyframes:
    - {skill: walk, caption: a spring in the step}
    - {skill: reach, object: lamp, caption: flicking on the light}
    - {skill: idle, caption: laughing to oneself, seconds: 4}
ready_for_a_party:
  summary: "Excited about a party tonight, eagerly picking out something to wear."
  style: happy
  keyframes:
    - {skill: walk, object: wardrobe, caption: "an eager, springy walk"}
    - {skill: reach, object: wardrobe, caption: choosing an outfit}
    - {skill: idle, caption: thrilled with the choice, seconds: 4}
    - {skill: walk, caption: strutting}
a_funny_memory:
  summary: "Remembering a funny story and laughing until one has to sit down."
  style: happy
  keyframes:
    - {skill: idle, caption: laughing out loud}
    - {skill: walk, object: armchair, caption: still chuckling}
    - {skill: sit, object: armchair, caption: shaking with laughter, seconds: 4}
in_full_bloom:
  summary: "A cheerful sunny morning, admiring the plant and the flowers in the vase."
  style: happy
  keyframes:
    - {skill: walk, object: plant, caption: light and cheerful}
    - {skill: reach, object: plant, caption: touching a new leaf}
    - {skill: reach, object: vase, caption: admiring the vase}
    - {skill: idle, caption: pleased with the day, seconds: 3}
victory_lap:
  summary: "Triumphant after winning, cheering and taking a proud victory lap."
  style: happy
  keyframes:
    - {skill: idle, caption: punching the air, seconds: 4}
    - {skill: walk, caption: "a proud, swinging stride"}
    - {skill: walk, caption: another lap}
    - {skill: sit, object: sofa, caption: basking in the win}
