# Model-written short scripts. Objects are kinds: composing fits them to a scene.
evening_round:
  summary: "An ordinary evening at home: crossing the room, switching on the lamp and taking a seat."
  style: neutral
  keyframes:
    - {skill: walk, caption: "an even, unhurried walk"}
    - {skill: use, object: lamp, intent: switch_on}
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
    - {skill: use, object: table, intent: wipe}
    - {skill: idle, caption: surveying the work, seconds: 3}
wait_for_a_guest:
  summary: "Waiting patiently for a visitor, sitting a while and getting up to look."
  style: neutral
  keyframes:
    - {skill: sit, object: sofa, caption: waiting calmly, seconds: 4}
    - {skill: getup, object: sofa}
    - {skill: walk, caption: going to have a look}
    - {skill: idle, caption: listening, seconds: 3}
put_the_shopping_away:
  summary: "Back from the supermarket, carrying the groceries to the kitchen and putting them away."
  style: neutral
  keyframes:
    - {skill: carry, object: box, to: counter, caption: a box of groceries}
    - {skill: reach, object: counter, caption: sorting things out}
    - {skill: idle, caption: hands on hips, seconds: 3}
a_delivery:
  summary: "A parcel has been delivered, and is brought to the table to be opened."
  style: neutral
  keyframes:
    - {skill: walk, object: box}
    - {skill: idle, caption: scratching the head, seconds: 2}
    - {skill: carry, object: box, to: table}
    - {skill: reach, object: box, caption: feeling for the tape}
clear_the_table:
  summary: "After a meal, clearing the cup from the table and wiping up."
  style: neutral
  keyframes:
    - {skill: carry, object: cup, to: counter}
    - {skill: use, object: table, intent: wipe}
    - {skill: idle, caption: hands on hips, seconds: 3}
reshelve_a_book:
  summary: "Tidying up by putting a finished book back on the shelf."
  style: neutral
  keyframes:
    - {skill: carry, object: book, to: shelf}
    - {skill: idle, caption: hands behind the back, seconds: 3}
    - {skill: walk}
pick_up_toys:
  summary: "Picking up after the children, and putting a toy back where it belongs."
  style: neutral
  keyframes:
    - {skill: walk, caption: looking around}
    - {skill: carry, object: toy, to: bed}
    - {skill: idle, caption: hands on hips, seconds: 3}
water_the_plants:
  summary: "Going round the houseplants to see which need watering."
  style: neutral
  keyframes:
    - {skill: walk, object: plant}
    - {skill: reach, object: plant, caption: feeling the soil, seconds: 1.5}
    - {skill: idle, caption: "hand on the chin, thinking", seconds: 3}
    - {skill: reach, object: vase}
move_the_vase:
  summary: "Rearranging the decor, trying the vase in a new spot and stepping back to judge it."
  style: neutral
  keyframes:
    - {skill: carry, object: vase, to: table}
    - {skill: walk, caption: a few steps backwards}
    - {skill: idle, caption: arms crossed, seconds: 4}
moving_in:
  summary: "Moving into a new home, and starting to unpack the boxes."
  style: neutral
  keyframes:
    - {skill: idle, caption: looking around, seconds: 3}
    - {skill: carry, object: box, to: bed}
    - {skill: reach, object: wardrobe}
    - {skill: idle, caption: hands on hips, seconds: 3}
pack_for_a_trip:
  summary: "Packing methodically for a journey, going between the wardrobe and the bed."
  style: neutral
  keyframes:
    - {skill: reach, object: wardrobe}
    - {skill: walk, object: bed}
    - {skill: reach, object: bed}
    - {skill: idle, caption: "hand on the chin, thinking", seconds: 3}
    - {skill: reach, object: wardrobe}
choose_an_outfit:
  summary: "Standing at the wardrobe, undecided about which clothes to wear today."
  style: neutral
  keyframes:
    - {skill: idle, object: wardrobe, caption: "hand on the chin, thinking", seconds: 4}
    - {skill: reach, object: wardrobe}
    - {skill: idle, caption: arms crossed, seconds: 3}
make_the_bed:
  summary: "Starting the day by making the bed and straightening the pillows."
  style: neutral
  keyframes:
    - {skill: reach, object: bed, caption: smoothing the sheets, seconds: 2}
    - {skill: reach, object: nightstand}
    - {skill: idle, caption: hands on hips, seconds: 3}
lock_up_for_the_night:
  summary: "The usual bedtime routine: switching things off and turning in."
  style: neutral
  keyframes:
    - {skill: reach, object: tv, caption: switching it off}
    - {skill: use, object: lamp, intent: switch_on}
    - {skill: lie, object: bed, caption: "on the back, hands on the belly", seconds: 4}
work_from_home:
  summary: "Settling down at the table for a normal day of working from home."
  style: neutral
  keyframes:
    - {skill: carry, object: cup, to: table}
    - {skill: sit, object: chair, caption: "upright, hands in the lap", seconds: 6}
    - {skill: idle, caption: chin on a hand, seconds: 4}
a_puzzle:
  summary: "Pondering a tricky problem, walking up and down deep in thought."
  style: neutral
  keyframes:
    - {skill: walk, caption: "hand on the chin, thinking"}
    - {skill: idle, caption: pacing up and down, seconds: 6}
    - {skill: sit, object: armchair, caption: chin on a hand, seconds: 4}
weigh_it_up:
  summary: "Weighing up a big decision, sitting forward and thinking it over."
  style: neutral
  keyframes:
    - {skill: sit, object: sofa, caption: leaning forward with elbows on the knees, seconds: 6}
    - {skill: getup}
    - {skill: idle, caption: arms crossed, seconds: 4}
routine_call:
  summary: "Taking an everyday phone call to book an appointment."
  style: neutral
  keyframes:
    - {skill: carry, object: phone}
    - {skill: use, object: phone, intent: call, seconds: 5}
    - {skill: walk, caption: phone at the ear}
    - {skill: idle, caption: phone at the ear, seconds: 4}
    - {skill: carry, object: phone, to: table}
check_messages:
  summary: "Checking the phone for messages and email, and finding nothing much."
  style: neutral
  keyframes:
    - {skill: walk, object: phone}
    - {skill: use, object: phone, intent: read}
    - {skill: idle, caption: hands in pockets, seconds: 3}
    - {skill: sit, object: chair, seconds: 3}
the_evening_news:
  summary: "Turning on the television to catch the news and the weather forecast."
  style: neutral
  keyframes:
    - {skill: use, object: tv, intent: switch_on}
    - {skill: sit, object: sofa, caption: "upright, hands on knees", seconds: 7}
time_to_kill:
  summary: "Bored, with time to kill, drifting from one thing to another."
  style: neutral
  keyframes:
    - {skill: walk, object: shelf, caption: hands in pockets}
    - {skill: idle, caption: yawning, seconds: 3}
    - {skill: walk}
    - {skill: sit, object: armchair, caption: chin on a hand, seconds: 4}
what_was_it:
  summary: "Walking into a room and forgetting what one came for."
  style: neutral
  keyframes:
    - {skill: walk, object: wardrobe}
    - {skill: idle, caption: scratching the head, seconds: 4}
    - {skill: walk, caption: looking around}
misplaced_glasses:
  summary: "Calmly looking for a mislaid pair of glasses in all the usual places."
  style: neutral
  keyframes:
    - {skill: reach, object: coffee_table}
    - {skill: walk, caption: looking around}
    - {skill: reach, object: nightstand}
    - {skill: idle, caption: scratching the head, seconds: 3}
set_the_table:
  summary: "Laying the table for dinner before the family comes home."
  style: neutral
  keyframes:
    - {skill: carry, object: vase, to: table}
    - {skill: reach, object: cup, caption: setting it straight}
    - {skill: idle, caption: hands on hips, seconds: 3}
what_to_cook:
  summary: "In the kitchen, wondering what to cook for supper."
  style: neutral
  keyframes:
    - {skill: walk, object: counter}
    - {skill: reach, object: counter}
    - {skill: idle, caption: "hand on the chin, thinking", seconds: 5}
    - {skill: sit, object: stool, seconds: 3}
wait_for_the_kettle:
  summary: "Waiting for the kettle to boil for a morning coffee."
  style: neutral
  keyframes:
    - {skill: carry, object: cup, to: counter}
    - {skill: idle, caption: arms crossed, seconds: 6}
    - {skill: use, object: cup, intent: drink}
a_plain_lunch:
  summary: "Sitting down alone to a simple weekday lunch."
  style: neutral
  keyframes:
    - {skill: walk, object: counter}
    - {skill: reach, object: counter}
    - {skill: sit, object: chair, caption: upright, seconds: 6}
    - {skill: getup}
dusting:
  summary: "Spring cleaning, dusting the shelves and the television."
  style: neutral
  keyframes:
    - {skill: use, object: shelf, intent: wipe}
    - {skill: reach, object: tv, caption: dusting, seconds: 1.5}
    - {skill: use, object: coffee_table, intent: wipe}
    - {skill: idle, caption: hands on hips, seconds: 3}
a_clear_out:
  summary: "Decluttering, and filling a box with things to give away."
  style: neutral
  keyframes:
    - {skill: reach, object: shelf}
    - {skill: reach, object: box}
    - {skill: carry, object: box, to: sofa}
    - {skill: idle, caption: hands on hips, seconds: 3}
laundry_day:
  summary: "Laundry day: bringing the basket to the bed and putting the clothes away."
  style: neutral
  keyframes:
    - {skill: carry, object: box, to: bed, caption: a basket of washing}
    - {skill: reach, object: wardrobe}
    - {skill: walk}
change_a_bulb:
  summary: "A small repair job, inspecting a lamp whose bulb has gone."
  style: neutral
  keyframes:
    - {skill: reach, object: lamp}
    - {skill: idle, caption: scratching the head, seconds: 3}
    - {skill: reach, object: shelf, caption: looking for a spare}
    - {skill: reach, object: lamp, seconds: 2}
measure_the_room:
  summary: "Pacing out the room to plan where new furniture might go."
  style: neutral
  keyframes:
    - {skill: walk, object: shelf, caption: marching}
    - {skill: idle, caption: hands on hips, seconds: 3}
    - {skill: walk, object: armchair, caption: marching}
    - {skill: idle, caption: "hand on the chin, thinking", seconds: 3}
viewing_a_flat:
  summary: "A visitor inspects the place like an exhibition, politely looking at everything."
  style: neutral
  keyframes:
    - {skill: walk, object: shelf, caption: hands behind the back}
    - {skill: idle, caption: hands behind the back, seconds: 3}
    - {skill: walk, object: plant, caption: hands behind the back}
    - {skill: idle, caption: looking around, seconds: 3}
the_waiting_room:
  summary: "Sitting in a waiting room until one's name is called."
  style: neutral
  keyframes:
    - {skill: sit, object: chair, caption: hands in the lap, seconds: 6}
    - {skill: idle, caption: legs crossed, seconds: 4}
    - {skill: getup}
    - {skill: walk}
homework:
  summary: "Fetching a textbook and sitting down to study."
  style: neutral
  keyframes:
    - {skill: reach, object: shelf}
    - {skill: carry, object: book, to: table}
    - {skill: sit, object: chair, caption: chin on a hand, seconds: 7}
learn_the_lines:
  summary: "Memorising lines by walking about with the book."
  style: neutral
  keyframes:
    - {skill: carry, object: book}
    - {skill: use, object: book, intent: read, seconds: 5}
    - {skill: idle, caption: pacing up and down, seconds: 7}
    - {skill: carry, object: book, to: coffee_table}
morning_exercise:
  summary: "A few morning exercises to loosen up before the day."
  style: neutral
  keyframes:
    - {skill: idle, caption: stretching, seconds: 5}
    - {skill: walk, caption: marching}
    - {skill: idle, caption: arms raised, seconds: 4}
someone_at_the_door:
  summary: "There is a knock at the door, so getting up to see who it is."
  style: neutral
  keyframes:
    - {skill: sit, object: armchair, caption: legs crossed, seconds: 3}
    - {skill: getup}
    - {skill: walk}
    - {skill: idle, caption: waving, seconds: 3}
do_not_wake_them:
  summary: "Tiptoeing through the house so as not to wake a sleeping child."
  style: neutral
  keyframes:
    - {skill: walk, object: lamp, caption: tiptoeing}
    - {skill: reach, object: lamp}
    - {skill: walk, object: sofa, caption: tiptoeing}
    - {skill: sit, object: sofa, seconds: 3}
ready_to_leave:
  summary: "Ready to go out, making a last round for the coat, the phone and the light."
  style: neutral
  keyframes:
    - {skill: reach, object: wardrobe}
    - {skill: reach, object: phone}
    - {skill: reach, object: lamp}
    - {skill: idle, caption: checking the watch, seconds: 2}
a_quick_snack:
  summary: "Feeling peckish between meals, and eating an apple at the counter."
  style: neutral
  keyframes:
    - {skill: walk, object: counter}
    - {skill: use, object: food, intent: eat}
    - {skill: idle, seconds: 3}
a_photo_to_sell_it:
  summary: "Photographing an old armchair to put it up for sale."
  style: neutral
  keyframes:
    - {skill: carry, object: phone}
    - {skill: walk, object: armchair}
    - {skill: use, object: phone, intent: photo}
