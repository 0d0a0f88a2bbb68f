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
    - {skill: reach, object: cup, caption: finding the cup at last}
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
