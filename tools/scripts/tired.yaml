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
    - {skill: use, object: lamp, intent: switch_on}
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
    - {skill: use, object: cup, intent: drink}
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
night_shift:
  summary: "Home at dawn from a night shift, and straight to bed."
  style: tired
  keyframes:
    - {skill: walk, object: bed, caption: head bowed}
    - {skill: sit, object: bed, caption: slumped, seconds: 3}
    - {skill: lie, object: bed, caption: arm over the eyes, seconds: 5}
on_my_feet_all_day:
  summary: "Sore feet after standing through a double shift at work."
  style: tired
  keyframes:
    - {skill: walk, object: armchair, caption: limping}
    - {skill: sit, object: armchair, caption: legs stretched out, seconds: 7}
all_nighter:
  summary: "Bleary after an all-nighter in front of a screen."
  style: tired
  keyframes:
    - {skill: sit, object: chair, caption: head in hands, seconds: 4}
    - {skill: getup}
    - {skill: idle, caption: stretching, seconds: 4}
    - {skill: walk, object: sofa, caption: head bowed}
    - {skill: lie, object: sofa, seconds: 3}
cramming:
  summary: "Falling asleep over the books while revising late."
  style: tired
  keyframes:
    - {skill: carry, object: book, to: table}
    - {skill: sit, object: chair, caption: chin on a hand, seconds: 4}
    - {skill: idle, caption: slumped, seconds: 4}
up_with_the_baby:
  summary: "A sleepless new parent gets up for the baby once again."
  style: tired
  keyframes:
    - {skill: sit, object: bed, caption: head in hands, seconds: 3}
    - {skill: carry, object: toy}
    - {skill: idle, caption: swaying, seconds: 5}
    - {skill: carry, object: toy, to: bed}
children_asleep:
  summary: "The children are asleep at last, and a spent parent collapses."
  style: tired
  keyframes:
    - {skill: walk, object: toy, caption: tiptoeing}
    - {skill: carry, object: toy, to: bed}
    - {skill: walk, object: sofa, caption: tiptoeing}
    - {skill: sit, object: sofa, caption: slumped, seconds: 5}
snooze:
  summary: "Hitting the snooze button, unable to get out of bed in the morning."
  style: tired
  keyframes:
    - {skill: lie, object: bed, caption: on the left side, seconds: 3}
    - {skill: sit, object: bed, caption: slumped, seconds: 2}
    - {skill: reach, object: phone}
    - {skill: lie, object: bed, caption: arm over the eyes, seconds: 4}
before_dawn:
  summary: "Dragging oneself up for a dreadfully early start."
  style: tired
  keyframes:
    - {skill: sit, object: bed, caption: head in hands, seconds: 3}
    - {skill: getup}
    - {skill: idle, caption: yawning, seconds: 4}
    - {skill: reach, object: wardrobe}
cannot_sleep:
  summary: "Worn down by insomnia, tossing and turning and giving up."
  style: tired
  keyframes:
    - {skill: lie, object: bed, caption: on the right side, seconds: 3}
    - {skill: lie, object: bed, caption: on the back, seconds: 3}
    - {skill: getup}
    - {skill: walk, caption: head bowed}
    - {skill: sit, object: armchair, caption: slumped, seconds: 3}
jet_lag:
  summary: "Jet-lagged after a long flight, with no idea what time it is."
  style: tired
  keyframes:
    - {skill: idle, caption: checking the watch, seconds: 3}
    - {skill: idle, caption: yawning, seconds: 4}
    - {skill: walk, object: bed, caption: head bowed}
    - {skill: lie, object: bed, caption: arms spread, seconds: 4}
long_drive:
  summary: "Stiff from a long drive and a crowded commute."
  style: tired
  keyframes:
    - {skill: walk, caption: hand on the lower back}
    - {skill: idle, caption: stretching, seconds: 5}
    - {skill: sit, object: sofa, caption: leaning back, seconds: 4}
after_the_run:
  summary: "Out of breath and wobbly after a long run."
  style: tired
  keyframes:
    - {skill: walk, caption: hands on hips}
    - {skill: idle, caption: "hands on knees, out of breath", seconds: 5}
    - {skill: sit, object: chair, caption: legs stretched out, seconds: 4}
leg_day:
  summary: "Every muscle aches the day after the gym."
  style: tired
  keyframes:
    - {skill: walk, object: sofa, caption: limping}
    - {skill: sit, object: sofa, caption: hands on knees, seconds: 3}
    - {skill: getup}
    - {skill: idle, caption: hand on the lower back, seconds: 3}
too_many_stairs:
  summary: "Winded from climbing the stairs with heavy shopping."
  style: tired
  keyframes:
    - {skill: carry, object: box, to: counter}
    - {skill: idle, caption: "hands on knees, out of breath", seconds: 5}
    - {skill: sit, object: stool, caption: slumped, seconds: 3}
one_last_box:
  summary: "Carrying the very last box at the end of moving day."
  style: tired
  keyframes:
    - {skill: idle, caption: hand on the lower back, seconds: 3}
    - {skill: carry, object: box, to: table}
    - {skill: sit, object: chair, caption: slumped, seconds: 5}
bad_back:
  summary: "An elderly person with a bad back makes slowly for the armchair."
  style: tired
  keyframes:
    - {skill: walk, object: armchair, caption: hand on the lower back}
    - {skill: sit, object: armchair, caption: hands on knees, seconds: 6}
feverish:
  summary: "Ill with a fever, and too weak to stay up."
  style: tired
  keyframes:
    - {skill: walk, caption: hand on the forehead}
    - {skill: use, object: cup, intent: drink}
    - {skill: walk, object: bed, caption: head bowed}
    - {skill: lie, object: bed, caption: curled up on the left side, seconds: 5}
migraine:
  summary: "A splitting headache calls for lying down in the dark."
  style: tired
  keyframes:
    - {skill: idle, caption: hand on the forehead, seconds: 3}
    - {skill: reach, object: lamp}
    - {skill: lie, object: sofa, caption: arm over the eyes, seconds: 6}
convalescent:
  summary: "Recovering from an operation, a few careful steps at a time."
  style: tired
  keyframes:
    - {skill: sit, object: bed, caption: hands on knees, seconds: 3}
    - {skill: walk, caption: holding the stomach}
    - {skill: reach, object: wardrobe, caption: for support, seconds: 2}
    - {skill: sit, object: bed, caption: slumped, seconds: 3}
upset_stomach:
  summary: "Queasy with a stomach ache, and curling up until it passes."
  style: tired
  keyframes:
    - {skill: walk, object: bed, caption: holding the stomach}
    - {skill: sit, object: bed, caption: leaning forward, seconds: 3}
    - {skill: lie, object: bed, caption: curled up on the right side, seconds: 5}
eight_months:
  summary: "Heavily pregnant, and needing to sit down every few minutes."
  style: tired
  keyframes:
    - {skill: walk, object: chair, caption: hand on the lower back}
    - {skill: sit, object: chair, caption: legs stretched out, seconds: 4}
    - {skill: walk, object: sofa, caption: hand on the lower back}
    - {skill: sit, object: sofa, caption: leaning back, seconds: 4}
too_full:
  summary: "Sluggish and stuffed after an enormous meal."
  style: tired
  keyframes:
    - {skill: sit, object: chair, caption: leaning back, seconds: 3}
    - {skill: walk, object: sofa, caption: holding the stomach}
    - {skill: lie, object: sofa, caption: hands on the belly, seconds: 5}
three_oclock:
  summary: "The mid-afternoon slump at the desk."
  style: tired
  keyframes:
    - {skill: sit, object: chair, caption: chin on a hand, seconds: 5}
    - {skill: getup}
    - {skill: idle, caption: yawning, seconds: 4}
    - {skill: carry, object: cup, to: counter}
endless_meeting:
  summary: "Drained by a dull meeting that never ends."
  style: tired
  keyframes:
    - {skill: sit, object: chair, caption: upright, seconds: 3}
    - {skill: idle, caption: chin on a hand, seconds: 4}
    - {skill: idle, caption: slumped, seconds: 4}
burnt_out:
  summary: "Burnt out from months of overwork, with no energy for anything."
  style: tired
  keyframes:
    - {skill: walk, caption: head bowed}
    - {skill: reach, object: phone}
    - {skill: sit, object: bed, caption: head in hands, seconds: 6}
heatwave:
  summary: "Wilting in a heatwave, too hot to move."
  style: tired
  keyframes:
    - {skill: walk, caption: hand on the forehead}
    - {skill: use, object: cup, intent: drink}
    - {skill: lie, object: sofa, caption: "on the back, knees up", seconds: 6}
housework_done:
  summary: "Exhausted by a whole day of scrubbing and cleaning."
  style: tired
  keyframes:
    - {skill: use, object: counter, intent: wipe}
    - {skill: idle, caption: hand on the lower back, seconds: 3}
    - {skill: sit, object: stool, caption: leaning forward with elbows on the knees, seconds: 5}
in_from_the_garden:
  summary: "Coming in weary from digging the garden."
  style: tired
  keyframes:
    - {skill: walk, object: plant, caption: hand on the lower back}
    - {skill: reach, object: plant}
    - {skill: sit, object: armchair, caption: legs stretched out, seconds: 5}
guests_have_gone:
  summary: "The party is over, and the tired host leaves the clearing up for tomorrow."
  style: tired
  keyframes:
    - {skill: idle, caption: waving, seconds: 3}
    - {skill: carry, object: cup, to: counter}
    - {skill: idle, caption: yawning, seconds: 3}
    - {skill: reach, object: lamp}
asleep_at_the_film:
  summary: "Dozing off in front of the television, and waking to go to bed."
  style: tired
  keyframes:
    - {skill: sit, object: sofa, caption: slumped, seconds: 5}
    - {skill: getup}
    - {skill: reach, object: tv}
    - {skill: walk, object: bed, caption: head bowed}
    - {skill: lie, object: bed, seconds: 3}
one_more_page:
  summary: "Too sleepy to finish the chapter."
  style: tired
  keyframes:
    - {skill: carry, object: book}
    - {skill: sit, object: bed, caption: slumped}
    - {skill: use, object: book, intent: read, seconds: 4}
    - {skill: carry, object: book, to: table}
    - {skill: idle, caption: yawning, seconds: 3}
sleepwalker:
  summary: "Wandering about half asleep in the middle of the night."
  style: tired
  keyframes:
    - {skill: walk, caption: head bowed}
    - {skill: idle, caption: swaying, seconds: 3}
    - {skill: reach, object: wardrobe}
    - {skill: lie, object: bed, caption: on the left side, seconds: 3}
glass_of_water:
  summary: "Waking thirsty in the small hours, and shuffling to the kitchen."
  style: tired
  keyframes:
    - {skill: walk, object: cup, caption: hand on the forehead}
    - {skill: use, object: cup, intent: drink}
    - {skill: idle, caption: yawning, seconds: 4}
shopped_out:
  summary: "Footsore after a whole day of shopping and sightseeing."
  style: tired
  keyframes:
    - {skill: carry, object: box, to: sofa}
    - {skill: walk, object: armchair, caption: limping}
    - {skill: sit, object: armchair, caption: legs stretched out, seconds: 5}
a_long_vigil:
  summary: "A carer keeps watch through the night, fighting off sleep."
  style: tired
  keyframes:
    - {skill: reach, object: bed}
    - {skill: sit, object: chair, caption: chin on a hand, seconds: 5}
    - {skill: getup}
    - {skill: idle, caption: yawning, seconds: 4}
cannot_be_bothered:
  summary: "Listless and lethargic, starting a chore and abandoning it."
  style: tired
  keyframes:
    - {skill: walk, object: box, caption: hands in pockets}
    - {skill: reach, object: box}
    - {skill: idle, caption: yawning, seconds: 3}
    - {skill: sit, object: sofa, caption: slumped, seconds: 5}
power_nap:
  summary: "Grabbing ten minutes of sleep between two jobs."
  style: tired
  keyframes:
    - {skill: idle, caption: checking the watch, seconds: 2}
    - {skill: lie, object: sofa, caption: arm over the eyes, seconds: 5}
    - {skill: getup}
    - {skill: idle, caption: stretching, seconds: 3}
cold_and_wet:
  summary: "Trudging in frozen and soaked after a long walk in the snow."
  style: tired
  keyframes:
    - {skill: walk, caption: arms crossed}
    - {skill: reach, object: wardrobe}
    - {skill: sit, object: armchair, caption: arms crossed, seconds: 5}
too_tired_to_cook:
  summary: "Too worn out to cook, and making do with a piece of fruit on the sofa."
  style: tired
  keyframes:
    - {skill: carry, object: food}
    - {skill: sit, object: sofa}
    - {skill: use, object: food, intent: eat}
cold_coffee:
  summary: "Wearily tipping away a coffee that was forgotten and went cold."
  style: tired
  keyframes:
    - {skill: carry, object: cup}
    - {skill: walk, object: counter}
    - {skill: use, object: cup, intent: pour}
    - {skill: carry, object: cup, to: counter}
