# Model-written short scripts. Objects are kinds: composing fits them to a scene.
bad_news:
  summary: "Heartbroken by bad news on the phone, standing in tears and then sitting down."
  style: sad
  keyframes:
    - {skill: use, object: phone, intent: call}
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
it_is_over:
  summary: "Heartbroken after a break-up, and curling up on the bed."
  style: sad
  keyframes:
    - {skill: use, object: phone, intent: read}
    - {skill: walk, object: bed, caption: head bowed}
    - {skill: lie, object: bed, caption: curled up on the left side, seconds: 6}
their_things:
  summary: "Boxing up what an ex left behind after the divorce."
  style: sad
  keyframes:
    - {skill: reach, object: wardrobe}
    - {skill: carry, object: box, to: table}
    - {skill: sit, object: chair, caption: head in hands, seconds: 5}
unrequited:
  summary: "Pining for someone who loves somebody else."
  style: sad
  keyframes:
    - {skill: reach, object: vase}
    - {skill: walk, caption: hands in pockets}
    - {skill: sit, object: sofa, caption: chin on a hand, seconds: 6}
no_reply:
  summary: "Checking the phone again, and still no reply."
  style: sad
  keyframes:
    - {skill: use, object: phone, intent: read}
    - {skill: walk, caption: head bowed}
    - {skill: reach, object: phone}
    - {skill: sit, object: bed, caption: slumped, seconds: 4}
after_the_funeral:
  summary: "Home from a funeral, numb with grief."
  style: sad
  keyframes:
    - {skill: walk, caption: head bowed}
    - {skill: reach, object: wardrobe}
    - {skill: sit, object: bed, caption: hands in the lap, seconds: 7}
the_empty_chair:
  summary: "A widow stops by the chair where her husband used to sit."
  style: sad
  keyframes:
    - {skill: walk, object: armchair, caption: head bowed}
    - {skill: reach, object: armchair, seconds: 3}
    - {skill: idle, caption: face in hands, seconds: 4}
the_old_dog:
  summary: "Mourning a pet that has died, and picking up its toy."
  style: sad
  keyframes:
    - {skill: carry, object: toy}
    - {skill: idle, caption: head bowed, seconds: 4}
    - {skill: sit, object: sofa, caption: slumped}
    - {skill: use, object: toy, intent: inspect}
    - {skill: carry, object: toy, to: coffee_table}
the_album:
  summary: "Leafing through an old photo album, with tears of nostalgia."
  style: sad
  keyframes:
    - {skill: carry, object: book}
    - {skill: sit, object: sofa, caption: leaning forward}
    - {skill: use, object: book, intent: read, seconds: 6}
    - {skill: carry, object: book, to: coffee_table}
    - {skill: idle, caption: face in hands, seconds: 3}
anniversary:
  summary: "Setting out flowers on the anniversary of a loss."
  style: sad
  keyframes:
    - {skill: carry, object: vase, to: table}
    - {skill: idle, caption: "head bowed, hands behind the back", seconds: 6}
empty_nest:
  summary: "The children have grown up and left home, and their room is quiet."
  style: sad
  keyframes:
    - {skill: walk, object: toy, caption: head bowed}
    - {skill: carry, object: toy, to: bed}
    - {skill: sit, object: bed, caption: hands in the lap, seconds: 5}
goodbye:
  summary: "Waving goodbye to a dear friend who is moving far away."
  style: sad
  keyframes:
    - {skill: idle, caption: waving, seconds: 4}
    - {skill: walk, object: sofa, caption: head bowed}
    - {skill: sit, object: sofa, caption: slumped, seconds: 5}
homesick:
  summary: "Homesick in a foreign city, and missing the family."
  style: sad
  keyframes:
    - {skill: use, object: phone, intent: call}
    - {skill: walk, caption: arms crossed}
    - {skill: lie, object: bed, caption: "on the right side, arm as a pillow", seconds: 5}
leaving_home:
  summary: "A last look round a beloved home before leaving it for good."
  style: sad
  keyframes:
    - {skill: walk, caption: looking around}
    - {skill: reach, object: shelf, seconds: 2}
    - {skill: reach, object: lamp}
    - {skill: walk, caption: head bowed}
nobody_came:
  summary: "The table is laid for a birthday party, but nobody has come."
  style: sad
  keyframes:
    - {skill: reach, object: table}
    - {skill: idle, caption: checking the watch, seconds: 3}
    - {skill: sit, object: chair, caption: chin on a hand, seconds: 6}
dinner_for_one:
  summary: "Eating alone again, on a holiday when everyone else has company."
  style: sad
  keyframes:
    - {skill: carry, object: cup, to: table}
    - {skill: sit, object: chair, caption: slumped, seconds: 7}
left_out:
  summary: "Hurt at being left out and ignored by friends."
  style: sad
  keyframes:
    - {skill: use, object: phone, intent: read}
    - {skill: walk, object: armchair, caption: arms crossed}
    - {skill: sit, object: armchair, caption: head in hands, seconds: 5}
let_go:
  summary: "Made redundant, and bringing home the contents of a desk."
  style: sad
  keyframes:
    - {skill: carry, object: box, to: table}
    - {skill: idle, caption: head bowed, seconds: 3}
    - {skill: sit, object: chair, caption: head in hands, seconds: 5}
failed:
  summary: "Crushed at failing an exam after trying so hard."
  style: sad
  keyframes:
    - {skill: reach, object: table, caption: the results}
    - {skill: idle, caption: face in hands, seconds: 4}
    - {skill: lie, object: bed, caption: arm over the eyes, seconds: 4}
so_close:
  summary: "Dejected after the team loses the final."
  style: sad
  keyframes:
    - {skill: sit, object: sofa, caption: head in hands, seconds: 4}
    - {skill: getup}
    - {skill: reach, object: tv}
    - {skill: walk, caption: head bowed}
giving_up_the_dream:
  summary: "Giving up on a lifelong dream, and putting its notebook away."
  style: sad
  keyframes:
    - {skill: carry, object: book, to: shelf}
    - {skill: idle, caption: head bowed, seconds: 4}
    - {skill: sit, object: armchair, caption: slumped, seconds: 4}
penniless:
  summary: "Broke and out of hope, with the business gone under."
  style: sad
  keyframes:
    - {skill: walk, caption: hands in pockets}
    - {skill: reach, object: counter}
    - {skill: sit, object: stool, caption: head in hands, seconds: 6}
the_diagnosis:
  summary: "Taking in a grave diagnosis from the doctor."
  style: sad
  keyframes:
    - {skill: carry, object: phone}
    - {skill: use, object: phone, intent: call, seconds: 4}
    - {skill: idle, caption: phone at the ear, seconds: 4}
    - {skill: carry, object: phone, to: table}
    - {skill: sit, object: chair, caption: hands in the lap, seconds: 6}
if_only:
  summary: "Full of regret for harsh words, and unable to say sorry."
  style: sad
  keyframes:
    - {skill: walk, object: phone, caption: head bowed}
    - {skill: reach, object: phone}
    - {skill: walk, caption: hand on the forehead}
    - {skill: sit, object: sofa, caption: head in hands, seconds: 4}
ashamed:
  summary: "Humiliated in public, and wanting to hide from the world."
  style: sad
  keyframes:
    - {skill: walk, caption: head bowed}
    - {skill: reach, object: lamp}
    - {skill: lie, object: bed, caption: curled up on the right side, seconds: 5}
told_off:
  summary: "A child who has been told off creeps away to hug a teddy bear."
  style: sad
  keyframes:
    - {skill: walk, object: toy, caption: head bowed}
    - {skill: carry, object: toy}
    - {skill: sit, object: bed, caption: slumped, seconds: 6}
    - {skill: carry, object: toy, to: bed}
behind_a_door:
  summary: "Shaken and tearful after a family argument."
  style: sad
  keyframes:
    - {skill: walk, caption: arms crossed}
    - {skill: idle, caption: face in hands, seconds: 5}
    - {skill: sit, object: bed, caption: leaning forward with elbows on the knees, seconds: 4}
a_good_cry:
  summary: "Holding it together until home, and then breaking down sobbing."
  style: sad
  keyframes:
    - {skill: walk, caption: head high}
    - {skill: reach, object: table, caption: for support, seconds: 2}
    - {skill: idle, caption: face in hands, seconds: 4}
    - {skill: sit, object: chair, caption: head in hands, seconds: 4}
the_sad_ending:
  summary: "Weeping at the ending of a sad film."
  style: sad
  keyframes:
    - {skill: sit, object: sofa, caption: head in hands, seconds: 5}
    - {skill: getup}
    - {skill: reach, object: tv}
    - {skill: idle, caption: face in hands, seconds: 3}
our_song:
  summary: "A song on the radio brings back bittersweet memories."
  style: sad
  keyframes:
    - {skill: reach, object: shelf, caption: the radio}
    - {skill: idle, caption: swaying, seconds: 5}
    - {skill: sit, object: armchair, caption: chin on a hand, seconds: 5}
winter_blues:
  summary: "Low and listless through the dark days of winter."
  style: sad
  keyframes:
    - {skill: walk, caption: arms crossed}
    - {skill: reach, object: lamp}
    - {skill: lie, object: sofa, caption: "on the back, hands on the belly", seconds: 6}
end_of_the_holiday:
  summary: "The holiday is over, and it is back to work tomorrow."
  style: sad
  keyframes:
    - {skill: carry, object: box, to: bed}
    - {skill: reach, object: wardrobe}
    - {skill: sit, object: bed, caption: slumped, seconds: 5}
beyond_repair:
  summary: "A treasured heirloom is cracked and cannot be mended."
  style: sad
  keyframes:
    - {skill: use, object: vase, intent: inspect}
    - {skill: sit, object: sofa, caption: leaning forward with elbows on the knees, seconds: 6}
growing_old:
  summary: "Feeling old and forgotten, and wondering where the years went."
  style: sad
  keyframes:
    - {skill: walk, object: shelf, caption: hand on the lower back}
    - {skill: reach, object: shelf}
    - {skill: sit, object: armchair, caption: hands in the lap, seconds: 6}
on_the_bench:
  summary: "An injured athlete limps home, out for the season."
  style: sad
  keyframes:
    - {skill: walk, object: sofa, caption: limping}
    - {skill: sit, object: sofa, caption: head in hands, seconds: 6}
the_nursery:
  summary: "Quietly putting away the baby things that will not be needed."
  style: sad
  keyframes:
    - {skill: carry, object: toy}
    - {skill: idle, caption: head bowed, seconds: 3}
    - {skill: carry, object: toy, to: bed}
    - {skill: reach, object: wardrobe}
    - {skill: sit, object: bed, caption: hands in the lap, seconds: 4}
the_state_of_the_world:
  summary: "Saddened by a tragedy on the news."
  style: sad
  keyframes:
    - {skill: reach, object: tv}
    - {skill: idle, caption: hands on the head, seconds: 4}
    - {skill: sit, object: sofa, caption: slumped, seconds: 5}
what_is_the_point:
  summary: "Empty and aimless, staring at the ceiling."
  style: sad
  keyframes:
    - {skill: walk, caption: "head bowed, hands in pockets"}
    - {skill: lie, object: bed, caption: "on the back, arms spread", seconds: 8}
chin_up:
  summary: "Drying the tears, and finding the strength to carry on."
  style: sad
  keyframes:
    - {skill: sit, object: sofa, caption: head in hands, seconds: 4}
    - {skill: getup}
    - {skill: idle, caption: hands on hips, seconds: 3}
    - {skill: walk, style: neutral, caption: head high}
no_appetite:
  summary: "Picking at some food with no appetite, and leaving the rest."
  style: sad
  keyframes:
    - {skill: carry, object: food}
    - {skill: sit, object: chair}
    - {skill: use, object: food, intent: eat}
    - {skill: carry, object: food, to: table}
handing_it_back:
  summary: "Giving back a keepsake, now that it is all over."
  style: sad
  keyframes:
    - {skill: carry, object: vase}
    - {skill: use, object: vase, intent: inspect}
    - {skill: use, object: vase, intent: pass}
    - {skill: carry, object: vase, to: coffee_table}
