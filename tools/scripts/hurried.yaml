# Model-written short scripts. Objects are kinds: composing fits them to a scene.
late_for_work:
  summary: "Late for work, rushing to the wardrobe and on to grab the phone."
  style: hurried
  keyframes:
    - {skill: walk, object: wardrobe, caption: "long, quick steps"}
    - {skill: reach, object: wardrobe, caption: snatching a coat}
    - {skill: reach, object: phone, caption: grabbing the phone}
    - {skill: walk, caption: rushing off}
lost_keys:
  summary: "Searching everywhere in a rush for lost keys."
  style: hurried
  keyframes:
    - {skill: reach, object: table, caption: patting the table}
    - {skill: reach, object: shelf, caption: feeling along the shelf}
    - {skill: idle, caption: looking about quickly, seconds: 2}
    - {skill: reach, object: sofa, caption: checking the cushions}
quick_breakfast:
  summary: "No time for breakfast: sitting for a second and dashing off."
  style: hurried
  keyframes:
    - {skill: walk, object: chair, caption: hurrying in}
    - {skill: sit, object: chair, caption: perched on the edge, seconds: 2}
    - {skill: getup, object: chair, caption: springing up}
    - {skill: walk, caption: dashing away}
guests_are_early:
  summary: "The guests are early, so a fast last-minute check of the room."
  style: hurried
  keyframes:
    - {skill: walk, caption: bustling about}
    - {skill: reach, object: lamp, caption: light on}
    - {skill: reach, object: table, caption: straightening things}
    - {skill: idle, caption: one last look, seconds: 2}
ringing_phone:
  summary: "The phone is ringing, and there is a race to reach it in time."
  style: hurried
  keyframes:
    - {skill: idle, caption: hearing the ring, seconds: 1.5}
    - {skill: walk, object: phone, caption: almost running}
    - {skill: reach, object: phone, caption: just in time}
catch_the_train:
  summary: "In a hurry to catch a train, turning off the light on the way out."
  style: hurried
  keyframes:
    - {skill: reach, object: shelf, caption: the ticket}
    - {skill: walk, object: lamp, caption: a brisk stride}
    - {skill: reach, object: lamp, caption: light off}
    - {skill: walk, caption: out of the door}
