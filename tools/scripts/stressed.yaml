# Model-written short scripts. Objects are kinds: composing fits them to a scene.
waiting_for_a_call:
  summary: "Nervously waiting for an important call, pacing and checking the phone."
  style: stressed
  keyframes:
    - {skill: walk, caption: pacing}
    - {skill: idle, caption: fidgeting, seconds: 4}
    - {skill: reach, object: phone, caption: checking again}
    - {skill: walk, caption: pacing back}
cannot_sit_still:
  summary: "Too anxious before an exam to sit still, sitting down and getting straight up."
  style: stressed
  keyframes:
    - {skill: sit, object: chair, caption: on the edge of the seat}
    - {skill: getup, object: chair}
    - {skill: walk, caption: restless steps}
    - {skill: idle, caption: biting the nails, seconds: 4}
a_noise_at_night:
  summary: "Frightened by a strange noise at night, creeping to the lamp and looking around."
  style: stressed
  keyframes:
    - {skill: idle, caption: "listening, tense", seconds: 3}
    - {skill: walk, object: lamp, caption: careful steps}
    - {skill: reach, object: lamp, caption: switching on the light}
    - {skill: idle, caption: looking around warily, seconds: 4}
unpaid_bills:
  summary: "Worried about money and deadlines, overwhelmed at the table."
  style: stressed
  keyframes:
    - {skill: reach, object: table, caption: a hand on the bills, seconds: 1.5}
    - {skill: idle, caption: scratching the head, seconds: 4}
    - {skill: sit, object: chair, caption: rubbing the face, seconds: 5}
before_the_interview:
  summary: "Tense before a job interview, rehearsing and doubting the choice of clothes."
  style: stressed
  keyframes:
    - {skill: reach, object: wardrobe, caption: second thoughts}
    - {skill: walk, caption: rehearsing while pacing}
    - {skill: idle, caption: touching the face, seconds: 4}
trying_to_calm_down:
  summary: "Panicky and on edge, sitting on the sofa to try to calm down."
  style: stressed
  keyframes:
    - {skill: walk, caption: agitated}
    - {skill: idle, caption: wringing the hands, seconds: 3}
    - {skill: sit, object: sofa, caption: "breathing hard, leaning forward", seconds: 5}
