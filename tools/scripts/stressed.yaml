# Model-written short scripts. Objects are kinds: composing fits them to a scene.
waiting_for_a_call:
  summary: "Nervously waiting for an important call, pacing and checking the phone."
  style: stressed
  keyframes:
    - {skill: walk, caption: pacing}
    - {skill: idle, caption: fidgeting, seconds: 4}
    - {skill: use, object: phone, intent: read}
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
    - {skill: use, object: lamp, intent: switch_on}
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
test_results:
  summary: "Dreading the results of medical tests from the hospital."
  style: stressed
  keyframes:
    - {skill: sit, object: chair, caption: fidgeting, seconds: 4}
    - {skill: reach, object: phone}
    - {skill: idle, caption: pacing up and down, seconds: 6}
in_surgery:
  summary: "Keeping an anxious vigil while a loved one is in surgery."
  style: stressed
  keyframes:
    - {skill: sit, object: chair, caption: leaning forward with elbows on the knees, seconds: 5}
    - {skill: getup}
    - {skill: idle, caption: checking the watch, seconds: 3}
    - {skill: idle, caption: pacing up and down, seconds: 5}
is_it_serious:
  summary: "A hypochondriac looks up the symptoms and fears the worst."
  style: stressed
  keyframes:
    - {skill: idle, caption: hand on the forehead, seconds: 3}
    - {skill: use, object: phone, intent: read}
    - {skill: walk, caption: holding the stomach}
    - {skill: sit, object: bed, caption: fidgeting, seconds: 3}
not_home_yet:
  summary: "A parent waits up for a child who should have been home hours ago."
  style: stressed
  keyframes:
    - {skill: idle, caption: checking the watch, seconds: 3}
    - {skill: walk, caption: arms crossed}
    - {skill: use, object: phone, intent: call}
    - {skill: sit, object: sofa, caption: fidgeting, seconds: 4}
cat_is_missing:
  summary: "The cat has gone missing, and is not in any of its hiding places."
  style: stressed
  keyframes:
    - {skill: walk, object: bed, caption: looking around}
    - {skill: reach, object: wardrobe}
    - {skill: walk, object: sofa, caption: looking around}
    - {skill: idle, caption: hands on the head, seconds: 3}
left_on_read:
  summary: "Overthinking a text message that has had no answer."
  style: stressed
  keyframes:
    - {skill: carry, object: phone}
    - {skill: use, object: phone, intent: read}
    - {skill: idle, caption: pacing up and down, seconds: 5}
    - {skill: carry, object: phone, to: bed}
    - {skill: idle, caption: arms crossed, seconds: 3}
    - {skill: reach, object: phone}
first_date_nerves:
  summary: "Jittery before a first date, fussing over every detail."
  style: stressed
  keyframes:
    - {skill: reach, object: wardrobe}
    - {skill: reach, object: vase}
    - {skill: idle, caption: checking the watch, seconds: 3}
    - {skill: sit, object: sofa, caption: fidgeting, seconds: 3}
popping_the_question:
  summary: "Working up the courage to propose."
  style: stressed
  keyframes:
    - {skill: idle, caption: pacing up and down, seconds: 6}
    - {skill: reach, object: nightstand, caption: the ring}
    - {skill: sit, object: bed, caption: fidgeting, seconds: 4}
cold_feet:
  summary: "Cold feet on the morning of the wedding."
  style: stressed
  keyframes:
    - {skill: reach, object: wardrobe}
    - {skill: walk, caption: backwards}
    - {skill: idle, caption: hands on the head, seconds: 3}
    - {skill: sit, object: bed, caption: head in hands, seconds: 4}
we_need_to_talk:
  summary: "Steeling oneself for a hard conversation and a confession."
  style: stressed
  keyframes:
    - {skill: sit, object: sofa, caption: leaning forward with elbows on the knees, seconds: 4}
    - {skill: getup}
    - {skill: idle, caption: pacing up and down, seconds: 5}
    - {skill: reach, object: phone}
guilty_secret:
  summary: "Hiding the evidence, terrified of being found out."
  style: stressed
  keyframes:
    - {skill: idle, caption: looking around, seconds: 2}
    - {skill: carry, object: book, to: shelf}
    - {skill: walk, object: armchair, caption: sneaking}
    - {skill: sit, object: armchair, caption: fidgeting, seconds: 3}
the_speech:
  summary: "Rehearsing a speech, with nerves about facing the audience."
  style: stressed
  keyframes:
    - {skill: carry, object: book}
    - {skill: use, object: book, intent: read, seconds: 4}
    - {skill: idle, caption: pacing up and down, seconds: 6}
    - {skill: carry, object: book, to: table}
    - {skill: idle, caption: holding the stomach, seconds: 3}
too_much_to_revise:
  summary: "So much still to study, and the exam is tomorrow."
  style: stressed
  keyframes:
    - {skill: reach, object: shelf}
    - {skill: carry, object: book, to: table}
    - {skill: sit, object: chair, caption: head in hands, seconds: 5}
due_tomorrow:
  summary: "A deadline looms, and the page is still blank."
  style: stressed
  keyframes:
    - {skill: sit, object: chair, caption: chin on a hand, seconds: 4}
    - {skill: getup}
    - {skill: idle, caption: pacing up and down, seconds: 5}
    - {skill: sit, object: chair, caption: head in hands, seconds: 3}
pulled_every_way:
  summary: "Overwhelmed by too many tasks, starting each and finishing none."
  style: stressed
  keyframes:
    - {skill: reach, object: box}
    - {skill: reach, object: phone}
    - {skill: reach, object: counter}
    - {skill: idle, caption: hands on the head, seconds: 4}
see_me_tomorrow:
  summary: "The boss wants a word, and there are rumours of lay-offs."
  style: stressed
  keyframes:
    - {skill: use, object: phone, intent: read}
    - {skill: walk, caption: hand on the forehead}
    - {skill: sit, object: sofa, caption: fidgeting, seconds: 5}
reply_all:
  summary: "Horror at having sent a message to the wrong person."
  style: stressed
  keyframes:
    - {skill: use, object: phone, intent: read}
    - {skill: idle, caption: hands on the head, seconds: 3}
    - {skill: walk, caption: backwards}
    - {skill: idle, caption: face in hands, seconds: 3}
first_day:
  summary: "Butterflies before the first day in a new job."
  style: stressed
  keyframes:
    - {skill: reach, object: wardrobe}
    - {skill: idle, caption: checking the watch, seconds: 3}
    - {skill: walk, caption: holding the stomach}
    - {skill: sit, object: stool, caption: fidgeting, seconds: 3}
in_the_red:
  summary: "The debts are mounting, and the rent cannot be paid."
  style: stressed
  keyframes:
    - {skill: reach, object: table, caption: the letters}
    - {skill: idle, caption: hand on the forehead, seconds: 4}
    - {skill: sit, object: chair, caption: head in hands, seconds: 5}
markets_fall:
  summary: "Watching one's savings vanish as the markets crash."
  style: stressed
  keyframes:
    - {skill: reach, object: tv}
    - {skill: idle, caption: hands on the head, seconds: 4}
    - {skill: reach, object: phone}
    - {skill: idle, caption: pacing up and down, seconds: 4}
penalties:
  summary: "Hardly able to watch the tense last minutes of a close contest."
  style: stressed
  keyframes:
    - {skill: sit, object: sofa, caption: leaning forward with elbows on the knees, seconds: 4}
    - {skill: getup}
    - {skill: idle, caption: face in hands, seconds: 3}
    - {skill: idle, caption: hands on the head, seconds: 3}
the_verdict:
  summary: "In suspense, waiting for a verdict that will change everything."
  style: stressed
  keyframes:
    - {skill: sit, object: chair, caption: "upright, hands on knees", seconds: 5}
    - {skill: getup}
    - {skill: idle, caption: tapping a foot, seconds: 4}
racing_thoughts:
  summary: "Lying awake with racing thoughts, unable to sleep for worry."
  style: stressed
  keyframes:
    - {skill: lie, object: bed, caption: on the left side, seconds: 3}
    - {skill: lie, object: bed, caption: arm over the eyes, seconds: 3}
    - {skill: sit, object: bed, caption: head in hands, seconds: 3}
    - {skill: walk, caption: arms crossed}
nightmare:
  summary: "Jolted awake by a nightmare, and needing the light on."
  style: stressed
  keyframes:
    - {skill: lie, object: bed, seconds: 2}
    - {skill: sit, object: bed, caption: hands on knees, seconds: 3}
    - {skill: walk, object: lamp, caption: looking around}
    - {skill: reach, object: lamp}
cannot_breathe:
  summary: "A panic attack: holding on to the table and trying to breathe."
  style: stressed
  keyframes:
    - {skill: walk, caption: hands on the head}
    - {skill: reach, object: table, seconds: 2}
    - {skill: idle, caption: "hands on knees, out of breath", seconds: 4}
    - {skill: sit, object: chair, caption: leaning forward, seconds: 3}
intruder:
  summary: "Afraid that a burglar is in the house, and sneaking to the phone."
  style: stressed
  keyframes:
    - {skill: idle, caption: looking around, seconds: 2}
    - {skill: walk, object: phone, caption: sneaking}
    - {skill: use, object: phone, intent: call}
    - {skill: walk, caption: backwards}
horror_film:
  summary: "Spooked by a horror film, and checking the wardrobe for ghosts."
  style: stressed
  keyframes:
    - {skill: reach, object: tv}
    - {skill: walk, object: wardrobe, caption: tiptoeing}
    - {skill: reach, object: wardrobe}
    - {skill: walk, caption: backwards}
it_moved:
  summary: "Backing away in terror from a spider or a mouse."
  style: stressed
  keyframes:
    - {skill: walk, object: plant}
    - {skill: idle, caption: hands on the head, seconds: 1.5}
    - {skill: walk, caption: backwards}
    - {skill: sit, object: sofa, caption: arms crossed, seconds: 4}
the_storm:
  summary: "Uneasy as a storm rages and the power flickers."
  style: stressed
  keyframes:
    - {skill: idle, caption: looking around, seconds: 3}
    - {skill: reach, object: lamp}
    - {skill: walk, caption: arms crossed}
    - {skill: sit, object: armchair, caption: fidgeting, seconds: 4}
being_watched:
  summary: "Paranoid, with a feeling of being watched."
  style: stressed
  keyframes:
    - {skill: walk, caption: looking around}
    - {skill: reach, object: lamp}
    - {skill: walk, object: shelf, caption: sneaking}
    - {skill: idle, caption: looking around, seconds: 3}
did_i_turn_it_off:
  summary: "Compulsively going back to check that the stove is off."
  style: stressed
  keyframes:
    - {skill: reach, object: counter}
    - {skill: walk}
    - {skill: idle, caption: scratching the head, seconds: 2}
    - {skill: reach, object: counter}
no_passport:
  summary: "A sinking feeling: the passport and wallet are lost."
  style: stressed
  keyframes:
    - {skill: idle, caption: hands in pockets, seconds: 2}
    - {skill: reach, object: nightstand}
    - {skill: reach, object: wardrobe}
    - {skill: idle, caption: hands on the head, seconds: 4}
fear_of_flying:
  summary: "Packed for the trip, and sick with fear of flying."
  style: stressed
  keyframes:
    - {skill: carry, object: box, to: bed}
    - {skill: walk, caption: holding the stomach}
    - {skill: sit, object: bed, caption: fidgeting, seconds: 5}
meet_the_parents:
  summary: "Fretting that nothing is good enough for the in-laws' visit."
  style: stressed
  keyframes:
    - {skill: carry, object: vase, to: table}
    - {skill: idle, caption: hand on the chin, seconds: 3}
    - {skill: carry, object: vase, to: coffee_table}
    - {skill: idle, caption: checking the watch, seconds: 3}
too_shy:
  summary: "Socially anxious, hovering at the edge of a party."
  style: stressed
  keyframes:
    - {skill: walk, object: plant, caption: arms crossed}
    - {skill: idle, caption: hands in pockets, seconds: 4}
    - {skill: walk, caption: backwards}
    - {skill: sit, object: armchair, caption: hands in the lap, seconds: 3}
cabin_fever:
  summary: "Cooped up indoors too long, and pacing like a caged animal."
  style: stressed
  keyframes:
    - {skill: idle, caption: pacing up and down, seconds: 9}
    - {skill: reach, object: shelf}
    - {skill: idle, caption: hands on the head, seconds: 3}
craving:
  summary: "Restless with cravings, on the third day of quitting."
  style: stressed
  keyframes:
    - {skill: sit, object: sofa, caption: fidgeting, seconds: 3}
    - {skill: getup}
    - {skill: reach, object: counter}
    - {skill: walk, caption: arms crossed}
    - {skill: idle, caption: tapping a foot, seconds: 3}
torn:
  summary: "Torn between two choices, and running out of time to decide."
  style: stressed
  keyframes:
    - {skill: walk, object: phone}
    - {skill: idle, caption: scratching the head, seconds: 3}
    - {skill: walk, object: wardrobe}
    - {skill: idle, caption: hands on the head, seconds: 3}
touch_wood:
  summary: "Superstitious before the big day, and knocking on wood for luck."
  style: stressed
  keyframes:
    - {skill: idle, seconds: 3}
    - {skill: use, object: table, intent: knock}
    - {skill: walk}
a_dry_mouth:
  summary: "Dry-mouthed with nerves, sipping water and passing the glass from hand to hand."
  style: stressed
  keyframes:
    - {skill: carry, object: cup}
    - {skill: use, object: cup, intent: drink, seconds: 1}
    - {skill: use, object: cup, intent: offhand}
    - {skill: carry, object: cup, to: table}
