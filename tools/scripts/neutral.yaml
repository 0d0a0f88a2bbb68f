# Model-written short scripts. Objects are kinds: composing fits them to a scene.
evening_round:
  summary: "An ordinary evening at home: crossing the room, switching on the lamp and taking a seat."
  style: neutral
  keyframes:
    - {skill: walk, caption: "an even, unhurried walk"}
    - {skill: reach, object: lamp, caption: switching on the light}
    - {skill: sit, object: armchair, caption: "sitting upright, hands on the thighs"}
browse_the_shelf:
  summary: "Curious about something to read, browsing the bookshelf and thinking it over."
  style: neutral
  keyframes:
    - {skill: walk, object: shelf, caption: walking over with interest}
    - {skill: idle, caption: looking along the rows, seconds: 3}
    - {skill: reach, object: shelf, caption: running a finger along the books}
    - {skill: sit, object: chair, caption: thinking it over}
look_over_the_room:
  summary: "Arriving in a new place, looking around and getting to know the room."
  style: neutral
  keyframes:
    - {skill: idle, caption: looking around, seconds: 4}
    - {skill: walk, caption: exploring the room}
    - {skill: reach, object: table, caption: feeling the surface}
    - {skill: idle, caption: taking it all in, seconds: 3}
morning_routine:
  summary: "The morning routine: checking the wardrobe, then sitting down for breakfast."
  style: neutral
  keyframes:
    - {skill: walk, object: wardrobe, caption: a steady morning walk}
    - {skill: reach, object: wardrobe, caption: a hand on the door}
    - {skill: sit, object: chair, caption: sitting down to breakfast}
    - {skill: getup, object: chair}
tend_the_home:
  summary: "Doing small household chores, checking the plant and wiping the table."
  style: neutral
  keyframes:
    - {skill: reach, object: plant, caption: feeling the leaves}
    - {skill: walk, object: table, caption: moving on to the next chore}
    - {skill: reach, object: table, caption: checking for dust}
    - {skill: idle, caption: surveying the work, seconds: 3}
wait_for_a_guest:
  summary: "Waiting patiently for a visitor, sitting a while and getting up to look."
  style: neutral
  keyframes:
    - {skill: sit, object: sofa, caption: waiting calmly, seconds: 4}
    - {skill: getup, object: sofa}
    - {skill: walk, caption: going to have a look}
    - {skill: idle, caption: listening, seconds: 3}
