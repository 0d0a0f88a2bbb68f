# Model-written short scripts. Objects are kinds: composing fits them to a scene.
back_from_the_pub:
  summary: "Staggering home drunk from the pub and collapsing on the sofa."
  style: drunk
  keyframes:
    - {skill: walk, caption: staggering}
    - {skill: idle, caption: swaying on the spot, seconds: 4}
    - {skill: sit, object: sofa, caption: flopping down, seconds: 5}
find_the_switch:
  summary: "Tipsy in the dark, fumbling for the light switch."
  style: drunk
  keyframes:
    - {skill: walk, object: lamp, caption: weaving}
    - {skill: reach, object: lamp, caption: fumbling, seconds: 1.5}
    - {skill: idle, caption: blinking in the light, seconds: 4}
one_more_glass:
  summary: "Had too much wine at the party, and stumbling off for one more drink."
  style: drunk
  keyframes:
    - {skill: walk, object: cup, caption: unsteady but determined}
    - {skill: use, object: cup, intent: drink}
    - {skill: sit, object: chair, caption: lolling, seconds: 4}
the_room_spins:
  summary: "Dizzy with the room spinning, holding on to the furniture."
  style: drunk
  keyframes:
    - {skill: idle, caption: reeling, seconds: 4}
    - {skill: reach, object: table, caption: holding on, seconds: 2}
    - {skill: walk, caption: lurching}
    - {skill: reach, object: shelf, caption: holding on again, seconds: 1.5}
sleep_it_off:
  summary: "Very drunk, wobbling to bed to sleep it off."
  style: drunk
  keyframes:
    - {skill: walk, object: bed, caption: wobbling}
    - {skill: lie, object: bed, caption: out cold, seconds: 4}
wrong_way:
  summary: "Woozy and confused after a night out, wandering the wrong way and back."
  style: drunk
  keyframes:
    - {skill: walk, caption: meandering}
    - {skill: idle, caption: puzzled, seconds: 3}
    - {skill: walk, caption: meandering back}
    - {skill: sit, object: armchair, caption: giving up, seconds: 4}
perfectly_sober:
  summary: "Pretending to be sober, with a very careful walk in a straight line."
  style: drunk
  keyframes:
    - {skill: walk, caption: arms spread}
    - {skill: idle, caption: hands behind the back, seconds: 3}
    - {skill: sit, object: chair, caption: upright, seconds: 4}
shh:
  summary: "Sneaking in tipsy at three in the morning, trying not to wake anyone."
  style: drunk
  keyframes:
    - {skill: walk, object: lamp, caption: tiptoeing}
    - {skill: reach, object: lamp}
    - {skill: walk, object: bed, caption: tiptoeing}
    - {skill: lie, object: bed, seconds: 3}
karaoke:
  summary: "Singing at the top of the voice after several beers."
  style: drunk
  keyframes:
    - {skill: idle, caption: arms spread, seconds: 4}
    - {skill: walk, caption: staggering}
    - {skill: idle, caption: arms raised, seconds: 4}
    - {skill: sit, object: sofa, caption: slumped, seconds: 3}
last_on_the_floor:
  summary: "Dancing badly and alone after too many cocktails."
  style: drunk
  keyframes:
    - {skill: idle, caption: dancing, seconds: 6}
    - {skill: walk, caption: staggering}
    - {skill: idle, caption: dancing, seconds: 4}
    - {skill: sit, object: armchair, caption: legs stretched out, seconds: 3}
calling_the_ex:
  summary: "A drunken late-night phone call to an ex."
  style: drunk
  keyframes:
    - {skill: carry, object: phone}
    - {skill: use, object: phone, intent: call, seconds: 5}
    - {skill: walk, caption: "phone at the ear, staggering"}
    - {skill: carry, object: phone, to: bed}
    - {skill: sit, object: bed, caption: head in hands, seconds: 4}
drowning_sorrows:
  summary: "Drowning one's sorrows alone with a bottle of whisky."
  style: drunk
  keyframes:
    - {skill: carry, object: cup, to: table}
    - {skill: sit, object: chair, caption: chin on a hand, seconds: 4}
    - {skill: idle, caption: slumped, seconds: 4}
a_toast:
  summary: "Rising unsteadily to give a rambling toast at a wedding."
  style: drunk
  keyframes:
    - {skill: sit, object: chair, seconds: 2}
    - {skill: carry, object: cup}
    - {skill: use, object: cup, intent: lift}
    - {skill: idle, caption: swaying, seconds: 5}
    - {skill: carry, object: cup, to: table}
new_year:
  summary: "Merry on champagne, seeing in the new year."
  style: drunk
  keyframes:
    - {skill: idle, caption: arms raised, seconds: 3}
    - {skill: walk, caption: staggering}
    - {skill: use, object: cup, intent: lift}
    - {skill: idle, caption: dancing, seconds: 4}
office_party:
  summary: "Reeling home from the office party with some regrets."
  style: drunk
  keyframes:
    - {skill: walk, caption: staggering}
    - {skill: idle, caption: hand on the forehead, seconds: 3}
    - {skill: sit, object: sofa, caption: head in hands, seconds: 5}
stag_night:
  summary: "The wreck of a stag night finds the way home at sunrise."
  style: drunk
  keyframes:
    - {skill: walk, caption: staggering}
    - {skill: reach, object: wardrobe, caption: for support, seconds: 2}
    - {skill: lie, object: bed, caption: arms spread, seconds: 5}
round_of_shots:
  summary: "The shots hit all at once on standing up from the bar stool."
  style: drunk
  keyframes:
    - {skill: sit, object: stool, caption: leaning forward, seconds: 3}
    - {skill: getup}
    - {skill: idle, caption: swaying, seconds: 3}
    - {skill: reach, object: counter, caption: for support, seconds: 2}
first_drink:
  summary: "A lightweight is giggly after a single glass."
  style: drunk
  keyframes:
    - {skill: use, object: cup, intent: drink}
    - {skill: idle, caption: swaying, seconds: 4}
    - {skill: walk, object: sofa, caption: arms spread}
    - {skill: sit, object: sofa, caption: leaning back, seconds: 3}
hangover:
  summary: "A pounding hangover, the morning after the night before."
  style: drunk
  keyframes:
    - {skill: sit, object: bed, caption: head in hands, seconds: 4}
    - {skill: walk, object: cup, caption: hand on the forehead}
    - {skill: use, object: cup, intent: drink}
    - {skill: sit, object: chair, caption: slumped, seconds: 3}
going_to_be_sick:
  summary: "Nauseous from mixing drinks, and lurching to the sink."
  style: drunk
  keyframes:
    - {skill: walk, object: counter, caption: holding the stomach}
    - {skill: reach, object: counter, seconds: 2}
    - {skill: idle, caption: hands on knees, seconds: 4}
out_cold:
  summary: "Passing out on the sofa with the shoes still on."
  style: drunk
  keyframes:
    - {skill: walk, object: sofa, caption: staggering}
    - {skill: lie, object: sofa, caption: "on the back, arm over the eyes", seconds: 7}
midnight_snack:
  summary: "Raiding the kitchen for a snack after the club."
  style: drunk
  keyframes:
    - {skill: walk, object: counter, caption: staggering}
    - {skill: reach, object: counter}
    - {skill: reach, object: table}
    - {skill: sit, object: stool, caption: slumped, seconds: 4}
talking_to_the_plant:
  summary: "Having a heart-to-heart with a pot plant, several drinks in."
  style: drunk
  keyframes:
    - {skill: walk, object: plant, caption: staggering}
    - {skill: reach, object: plant, seconds: 2}
    - {skill: idle, caption: swaying, seconds: 4}
pardon_me:
  summary: "Bumping into the lamp and apologising to it."
  style: drunk
  keyframes:
    - {skill: walk, object: lamp, caption: staggering}
    - {skill: reach, object: lamp}
    - {skill: walk, caption: backwards}
    - {skill: idle, caption: waving, seconds: 3}
i_love_you_all:
  summary: "Sentimental with drink, and hugging a teddy bear like a best friend."
  style: drunk
  keyframes:
    - {skill: carry, object: toy}
    - {skill: idle, caption: swaying, seconds: 5}
    - {skill: carry, object: toy, to: bed}
    - {skill: sit, object: bed, caption: slumped, seconds: 3}
come_on_then:
  summary: "A belligerent drunk picks a fight with the wardrobe."
  style: drunk
  keyframes:
    - {skill: walk, object: wardrobe, caption: staggering}
    - {skill: idle, caption: shaking a fist, seconds: 4}
    - {skill: reach, object: wardrobe}
    - {skill: walk, caption: backwards}
bar_philosopher:
  summary: "Holding forth on the meaning of life over a bottle of wine."
  style: drunk
  keyframes:
    - {skill: idle, caption: hand on the chin, seconds: 3}
    - {skill: walk, caption: "hands behind the back, staggering"}
    - {skill: idle, caption: arms spread, seconds: 3}
    - {skill: sit, object: armchair, caption: legs crossed, seconds: 3}
whose_house:
  summary: "Too far gone to recognise one's own home."
  style: drunk
  keyframes:
    - {skill: walk, caption: looking around}
    - {skill: idle, caption: scratching the head, seconds: 4}
    - {skill: reach, object: shelf}
    - {skill: sit, object: armchair, caption: slumped, seconds: 3}
where_is_my_phone:
  summary: "Fuddled, patting every surface for the keys and the phone."
  style: drunk
  keyframes:
    - {skill: idle, caption: hands in pockets, seconds: 2}
    - {skill: reach, object: coffee_table}
    - {skill: reach, object: table}
    - {skill: idle, caption: scratching the head, seconds: 3}
do_not_spill:
  summary: "Carrying a full glass across the room with drunken concentration."
  style: drunk
  keyframes:
    - {skill: carry, object: cup, to: coffee_table}
    - {skill: idle, caption: swaying, seconds: 3}
    - {skill: sit, object: sofa, caption: leaning back, seconds: 3}
helpful:
  summary: "Deciding, while plastered, that now is the time to tidy up."
  style: drunk
  keyframes:
    - {skill: carry, object: book, to: table}
    - {skill: idle, caption: hands on hips, seconds: 3}
    - {skill: carry, object: toy, to: sofa}
    - {skill: sit, object: sofa, caption: slumped, seconds: 3}
pyjamas:
  summary: "Too sloshed to get undressed for bed."
  style: drunk
  keyframes:
    - {skill: reach, object: wardrobe}
    - {skill: idle, caption: swaying, seconds: 4}
    - {skill: sit, object: bed, caption: leaning forward, seconds: 3}
    - {skill: lie, object: bed, caption: arms spread, seconds: 3}
we_won_the_cup:
  summary: "Chanting all the way home after celebrating the match in the pub."
  style: drunk
  keyframes:
    - {skill: walk, caption: "arms raised, staggering"}
    - {skill: idle, caption: clapping, seconds: 4}
    - {skill: sit, object: sofa, caption: legs stretched out, seconds: 3}
birthday_drinks:
  summary: "Wobbling in from birthday drinks, still in a party mood."
  style: drunk
  keyframes:
    - {skill: walk, caption: waving}
    - {skill: idle, caption: dancing, seconds: 4}
    - {skill: reach, object: tv}
    - {skill: sit, object: sofa, caption: slumped, seconds: 3}
long_lunch:
  summary: "Mellow and unsteady after a boozy lunch and a wine tasting."
  style: drunk
  keyframes:
    - {skill: walk, caption: "hands in pockets, staggering"}
    - {skill: sit, object: armchair, caption: legs stretched out, seconds: 6}
sherry:
  summary: "A grandparent has had too much sherry at Christmas."
  style: drunk
  keyframes:
    - {skill: use, object: cup, intent: drink}
    - {skill: walk, object: armchair, caption: hand on the lower back}
    - {skill: idle, caption: swaying, seconds: 3}
    - {skill: sit, object: armchair, caption: slumped, seconds: 5}
last_guest:
  summary: "The last guest at the party will not take the hint and leave."
  style: drunk
  keyframes:
    - {skill: idle, caption: waving, seconds: 3}
    - {skill: walk, caption: staggering}
    - {skill: use, object: cup, intent: drink}
    - {skill: sit, object: sofa, caption: hands behind the head, seconds: 5}
sea_legs:
  summary: "Lurching like a sailor on a rolling deck in rough seas."
  style: drunk
  keyframes:
    - {skill: walk, object: table, caption: "arms spread, staggering"}
    - {skill: reach, object: table, seconds: 2}
    - {skill: walk, caption: staggering}
    - {skill: idle, caption: holding the stomach, seconds: 3}
anaesthetic:
  summary: "Loopy from the anaesthetic and painkillers after the dentist."
  style: drunk
  keyframes:
    - {skill: walk, caption: "hand on the forehead, staggering"}
    - {skill: idle, caption: swaying, seconds: 3}
    - {skill: lie, object: sofa, caption: hands on the belly, seconds: 4}
seeing_stars:
  summary: "Dazed and seeing stars after a bump on the head."
  style: drunk
  keyframes:
    - {skill: idle, caption: hands on the head, seconds: 3}
    - {skill: walk, object: chair, caption: staggering}
    - {skill: sit, object: chair, caption: head in hands, seconds: 5}
vertigo:
  summary: "Light-headed from standing up too fast, and losing balance."
  style: drunk
  keyframes:
    - {skill: sit, object: sofa, seconds: 2}
    - {skill: getup}
    - {skill: idle, caption: hand on the forehead, seconds: 3}
    - {skill: reach, object: shelf, caption: for support, seconds: 2}
sobering_up:
  summary: "Trying to sober up with black coffee."
  style: drunk
  keyframes:
    - {skill: walk, object: cup, caption: staggering}
    - {skill: use, object: cup, intent: drink}
    - {skill: sit, object: stool, caption: head in hands, seconds: 5}
nightcap:
  summary: "One nightcap too many before bed."
  style: drunk
  keyframes:
    - {skill: use, object: cup, intent: drink}
    - {skill: idle, caption: swaying, seconds: 3}
    - {skill: lie, object: bed, caption: on the right side, seconds: 4}
the_giggles:
  summary: "Helpless with tipsy giggles at nothing at all."
  style: drunk
  keyframes:
    - {skill: idle, caption: holding the stomach, seconds: 4}
    - {skill: walk, object: sofa, caption: staggering}
    - {skill: sit, object: sofa, caption: leaning back, seconds: 4}
soaking_it_up:
  summary: "Munching an apple in the firm belief that it will cure being drunk."
  style: drunk
  keyframes:
    - {skill: walk, object: counter}
    - {skill: use, object: food, intent: eat}
    - {skill: sit, object: stool}
never_again:
  summary: "Swearing off alcohol and tipping most of the glass away, then finishing the rest."
  style: drunk
  keyframes:
    - {skill: carry, object: cup}
    - {skill: walk, object: plant}
    - {skill: use, object: cup, intent: pour}
    - {skill: use, object: cup, intent: drink}
