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
    - {skill: use, object: lamp, intent: switch_on}
    - {skill: use, object: table, intent: wipe}
    - {skill: idle, caption: one last look, seconds: 2}
ringing_phone:
  summary: "The phone is ringing, and there is a race to reach it in time."
  style: hurried
  keyframes:
    - {skill: idle, caption: hearing the ring, seconds: 1.5}
    - {skill: walk, object: phone, caption: almost running}
    - {skill: use, object: phone, intent: call}
catch_the_train:
  summary: "In a hurry to catch a train, turning off the light on the way out."
  style: hurried
  keyframes:
    - {skill: reach, object: shelf, caption: the ticket}
    - {skill: walk, object: lamp, caption: a brisk stride}
    - {skill: reach, object: lamp, caption: light off}
    - {skill: walk, caption: out of the door}
overslept:
  summary: "Slept through the alarm, and scrambling out of bed."
  style: hurried
  keyframes:
    - {skill: lie, object: bed, seconds: 1.5}
    - {skill: getup}
    - {skill: reach, object: phone}
    - {skill: idle, caption: hands on the head, seconds: 2}
    - {skill: reach, object: wardrobe}
to_the_airport:
  summary: "Last-minute packing with a flight to catch."
  style: hurried
  keyframes:
    - {skill: reach, object: wardrobe}
    - {skill: carry, object: box, to: bed}
    - {skill: reach, object: nightstand, caption: the passport}
    - {skill: idle, caption: checking the watch, seconds: 2}
taxi_outside:
  summary: "The taxi is waiting outside, with the meter running."
  style: hurried
  keyframes:
    - {skill: idle, caption: checking the watch, seconds: 2}
    - {skill: reach, object: wardrobe}
    - {skill: reach, object: lamp}
    - {skill: walk, caption: waving}
meeting_now:
  summary: "A video meeting is about to start, and there is a dash to look presentable."
  style: hurried
  keyframes:
    - {skill: reach, object: wardrobe}
    - {skill: carry, object: cup, to: table}
    - {skill: sit, object: chair, caption: upright, seconds: 4}
school_run:
  summary: "The morning scramble to get the children ready for school."
  style: hurried
  keyframes:
    - {skill: carry, object: toy, to: bed}
    - {skill: reach, object: counter, caption: the lunch boxes}
    - {skill: idle, caption: clapping, seconds: 2}
    - {skill: idle, caption: checking the watch, seconds: 2}
last_bus:
  summary: "Running for the last bus, with only a minute to spare."
  style: hurried
  keyframes:
    - {skill: sit, object: sofa, seconds: 1.5}
    - {skill: getup}
    - {skill: reach, object: phone}
    - {skill: walk, caption: marching}
late_for_class:
  summary: "A student, late for a lecture, snatches up the books."
  style: hurried
  keyframes:
    - {skill: reach, object: shelf}
    - {skill: carry, object: book}
    - {skill: walk, caption: marching}
    - {skill: carry, object: book, to: table}
late_for_a_date:
  summary: "Running late for a date, and changing clothes at top speed."
  style: hurried
  keyframes:
    - {skill: reach, object: wardrobe}
    - {skill: idle, caption: checking the watch, seconds: 2}
    - {skill: reach, object: wardrobe}
    - {skill: reach, object: vase}
to_the_church:
  summary: "Late for a wedding, and hunting for the rings."
  style: hurried
  keyframes:
    - {skill: reach, object: nightstand}
    - {skill: reach, object: wardrobe}
    - {skill: idle, caption: hands on the head, seconds: 2}
    - {skill: reach, object: coffee_table}
appointment:
  summary: "Suddenly remembering a dentist's appointment that begins in ten minutes."
  style: hurried
  keyframes:
    - {skill: sit, object: armchair, caption: legs crossed, seconds: 2}
    - {skill: getup}
    - {skill: idle, caption: hand on the forehead, seconds: 2}
    - {skill: reach, object: wardrobe}
    - {skill: walk}
forgot_something:
  summary: "Rushing back in for a forgotten wallet, and straight out again."
  style: hurried
  keyframes:
    - {skill: walk, object: nightstand}
    - {skill: reach, object: nightstand}
    - {skill: walk, caption: marching}
hide_the_mess:
  summary: "Frantically tidying the mess away before visitors arrive."
  style: hurried
  keyframes:
    - {skill: carry, object: toy, to: bed}
    - {skill: carry, object: book, to: shelf}
    - {skill: carry, object: cup, to: counter}
    - {skill: idle, caption: looking around, seconds: 2}
boiling_over:
  summary: "The pan is boiling over, so a sprint to the stove."
  style: hurried
  keyframes:
    - {skill: sit, object: sofa, seconds: 1.5}
    - {skill: getup}
    - {skill: walk, object: counter}
    - {skill: reach, object: counter, seconds: 1.5}
    - {skill: idle, caption: hand on the forehead, seconds: 2}
smoke_alarm:
  summary: "The smoke alarm goes off, because the dinner is burning."
  style: hurried
  keyframes:
    - {skill: idle, caption: looking around, seconds: 1.5}
    - {skill: reach, object: counter}
    - {skill: idle, caption: waving, seconds: 3}
    - {skill: walk}
burst_pipe:
  summary: "A pipe is leaking, and things must be got off the flooding floor."
  style: hurried
  keyframes:
    - {skill: idle, caption: hands on the head, seconds: 1.5}
    - {skill: carry, object: box, to: table}
    - {skill: carry, object: toy, to: bed}
    - {skill: use, object: phone, intent: call}
a_spill:
  summary: "A drink is spilt, and there is a dash for a cloth."
  style: hurried
  keyframes:
    - {skill: reach, object: cup}
    - {skill: walk, object: counter}
    - {skill: reach, object: counter}
    - {skill: use, object: table, intent: wipe}
doorbell:
  summary: "The doorbell rings, and the courier will not wait."
  style: hurried
  keyframes:
    - {skill: sit, object: armchair, seconds: 1.5}
    - {skill: getup}
    - {skill: walk, object: box, caption: waving}
    - {skill: carry, object: box, to: table}
dying_battery:
  summary: "The phone's battery is about to die, and the charger is nowhere."
  style: hurried
  keyframes:
    - {skill: carry, object: phone}
    - {skill: walk, object: shelf, caption: looking around}
    - {skill: reach, object: shelf}
    - {skill: carry, object: phone, to: coffee_table}
before_closing:
  summary: "Dashing out on an errand before the shops close."
  style: hurried
  keyframes:
    - {skill: idle, caption: checking the watch, seconds: 2}
    - {skill: reach, object: counter, caption: the list}
    - {skill: reach, object: wardrobe}
    - {skill: walk, caption: marching}
last_post:
  summary: "Racing to get a parcel ready for the last post."
  style: hurried
  keyframes:
    - {skill: carry, object: box, to: table}
    - {skill: reach, object: box}
    - {skill: idle, caption: checking the watch, seconds: 2}
    - {skill: reach, object: wardrobe}
five_minutes_left:
  summary: "Racing to hand in the work minutes before the deadline."
  style: hurried
  keyframes:
    - {skill: carry, object: book, to: table}
    - {skill: sit, object: chair, caption: leaning forward, seconds: 3}
    - {skill: getup}
    - {skill: idle, caption: checking the watch, seconds: 2}
dinner_rush:
  summary: "A busy cook juggles several dishes for a dinner party."
  style: hurried
  keyframes:
    - {skill: reach, object: counter}
    - {skill: reach, object: table}
    - {skill: carry, object: cup, to: counter}
    - {skill: reach, object: table}
kick_off:
  summary: "Hurrying to the sofa so as not to miss the start of the match."
  style: hurried
  keyframes:
    - {skill: reach, object: counter, caption: snacks}
    - {skill: reach, object: tv}
    - {skill: sit, object: sofa, caption: leaning forward with elbows on the knees, seconds: 4}
advert_break:
  summary: "A quick raid on the kitchen during the adverts."
  style: hurried
  keyframes:
    - {skill: sit, object: sofa, seconds: 1.5}
    - {skill: getup}
    - {skill: carry, object: cup, to: coffee_table}
    - {skill: sit, object: sofa, seconds: 3}
baby_is_crying:
  summary: "The baby is crying, and a parent rushes over with a toy."
  style: hurried
  keyframes:
    - {skill: idle, caption: looking around, seconds: 1.5}
    - {skill: carry, object: toy, to: bed}
    - {skill: reach, object: bed, seconds: 2}
it_is_time:
  summary: "Labour has started, and it is time to grab the hospital bag."
  style: hurried
  keyframes:
    - {skill: idle, caption: hands on the head, seconds: 2}
    - {skill: reach, object: wardrobe}
    - {skill: use, object: phone, intent: call}
    - {skill: carry, object: box, to: sofa}
called_out:
  summary: "An emergency call-out: up, dressed and gone in a moment."
  style: hurried
  keyframes:
    - {skill: sit, object: bed, seconds: 1.5}
    - {skill: use, object: phone, intent: call}
    - {skill: reach, object: wardrobe}
    - {skill: walk, caption: marching}
evacuate:
  summary: "Ordered to evacuate, and gathering what matters most."
  style: hurried
  keyframes:
    - {skill: reach, object: shelf}
    - {skill: carry, object: toy, to: sofa}
    - {skill: reach, object: phone}
    - {skill: walk, caption: looking around}
van_is_here:
  summary: "The removal van is here early, and the boxes are not ready."
  style: hurried
  keyframes:
    - {skill: carry, object: box, to: table}
    - {skill: reach, object: shelf}
    - {skill: carry, object: vase, to: table}
    - {skill: idle, caption: "hands on knees, out of breath", seconds: 2}
checkout_time:
  summary: "Minutes to hotel check-out, with a last sweep of the room."
  style: hurried
  keyframes:
    - {skill: reach, object: wardrobe}
    - {skill: reach, object: nightstand}
    - {skill: reach, object: bed}
    - {skill: walk, caption: looking around}
they_are_coming:
  summary: "Quick, hide: the guest of honour is arriving at the surprise party."
  style: hurried
  keyframes:
    - {skill: carry, object: box, to: bed}
    - {skill: reach, object: lamp}
    - {skill: walk, object: armchair, caption: sneaking}
    - {skill: sit, object: armchair, caption: leaning forward, seconds: 3}
rain_is_starting:
  summary: "A downpour begins, and every window has to be shut at once."
  style: hurried
  keyframes:
    - {skill: idle, caption: looking around, seconds: 1.5}
    - {skill: walk, object: plant}
    - {skill: reach, object: plant}
    - {skill: walk, object: wardrobe}
    - {skill: walk, object: counter}
dog_on_the_loose:
  summary: "Chasing a dog that has run off with a shoe."
  style: hurried
  keyframes:
    - {skill: walk, object: sofa}
    - {skill: walk, object: table, caption: arms spread}
    - {skill: walk, object: bed}
    - {skill: idle, caption: "hands on knees, out of breath", seconds: 3}
need_the_bathroom:
  summary: "Home at last, and desperate for the bathroom."
  style: hurried
  keyframes:
    - {skill: walk, caption: holding the stomach}
    - {skill: idle, caption: tapping a foot, seconds: 2}
    - {skill: walk, object: wardrobe, caption: holding the stomach}
back_to_back:
  summary: "A hectic day of back-to-back calls, with no time to sit."
  style: hurried
  keyframes:
    - {skill: carry, object: phone}
    - {skill: use, object: phone, intent: call, seconds: 4}
    - {skill: walk, caption: phone at the ear}
    - {skill: carry, object: phone, to: table}
    - {skill: idle, caption: checking the watch, seconds: 2}
    - {skill: reach, object: counter}
come_on:
  summary: "Impatient to set off, while everyone else dawdles."
  style: hurried
  keyframes:
    - {skill: idle, caption: checking the watch, seconds: 3}
    - {skill: idle, caption: pacing up and down, seconds: 5}
    - {skill: idle, caption: tapping a foot, seconds: 3}
quick_workout:
  summary: "Squeezing a brisk workout into a short lunch break."
  style: hurried
  keyframes:
    - {skill: walk, caption: marching}
    - {skill: idle, caption: stretching, seconds: 3}
    - {skill: walk, caption: marching}
    - {skill: idle, caption: checking the watch, seconds: 2}
where_is_the_paper:
  summary: "Ransacking the shelves for a document that is needed right now."
  style: hurried
  keyframes:
    - {skill: reach, object: shelf}
    - {skill: reach, object: coffee_table}
    - {skill: reach, object: nightstand}
    - {skill: idle, caption: hands on the head, seconds: 2}
    - {skill: reach, object: shelf}
breakfast_on_the_go:
  summary: "Bolting breakfast and gulping a coffee, with no time to sit down."
  style: hurried
  keyframes:
    - {skill: use, object: food, intent: eat}
    - {skill: use, object: cup, intent: drink, seconds: 1}
    - {skill: walk}
hands_full:
  summary: "Swapping the phone from hand to hand while grabbing a coat in a rush."
  style: hurried
  keyframes:
    - {skill: use, object: phone, intent: offhand}
    - {skill: reach, object: wardrobe}
    - {skill: walk}
