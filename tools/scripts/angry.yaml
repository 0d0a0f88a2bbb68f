# Model-written short scripts. Objects are kinds: composing fits them to a scene.
after_the_quarrel:
  summary: "Furious after an argument, storming across the room and sitting down to fume."
  style: angry
  keyframes:
    - {skill: walk, caption: storming across the room}
    - {skill: idle, caption: gesturing in a rage}
    - {skill: sit, object: armchair, caption: "fuming, leaning forward", seconds: 4}
hand_on_the_table:
  summary: "Losing one's temper, marching to the table and slapping a hand down on it."
  style: angry
  keyframes:
    - {skill: walk, object: table, caption: marching}
    - {skill: reach, object: table, caption: a hand slapped down}
    - {skill: idle, caption: seething, seconds: 4}
rude_message:
  summary: "Outraged by a rude phone message, pacing and ranting."
  style: angry
  keyframes:
    - {skill: use, object: phone, intent: read}
    - {skill: walk, caption: pacing furiously}
    - {skill: idle, caption: ranting at nobody}
noisy_neighbours:
  summary: "Irritated by noisy neighbours, jumping up from the sofa to complain."
  style: angry
  keyframes:
    - {skill: sit, object: sofa, caption: trying to ignore the noise}
    - {skill: getup, object: sofa, caption: having had enough}
    - {skill: walk, caption: stomping off}
    - {skill: idle, caption: shouting at the wall, seconds: 4}
broken_television:
  summary: "Frustrated that the television is broken again, prodding it and giving up."
  style: angry
  keyframes:
    - {skill: walk, object: tv, caption: an irritated walk}
    - {skill: reach, object: tv, caption: prodding it}
    - {skill: idle, caption: exasperated, seconds: 3}
    - {skill: sit, object: sofa, caption: sulking}
unfair_day:
  summary: "Coming home resentful from an unfair day at work, snapping on the light."
  style: angry
  keyframes:
    - {skill: walk, caption: "heavy, hard steps"}
    - {skill: use, object: lamp, intent: switch_on}
    - {skill: idle, caption: going over it all again, seconds: 4}
no_connection:
  summary: "The internet connection drops yet again, and patience runs out."
  style: angry
  keyframes:
    - {skill: sit, object: chair, caption: leaning forward, seconds: 2}
    - {skill: getup}
    - {skill: reach, object: shelf, caption: jabbing at the router}
    - {skill: idle, caption: shaking a fist, seconds: 4}
lost_work:
  summary: "The computer crashes and takes hours of unsaved work with it."
  style: angry
  keyframes:
    - {skill: sit, object: chair, caption: head in hands, seconds: 3}
    - {skill: getup}
    - {skill: reach, object: table, caption: slapping it}
    - {skill: idle, caption: pacing up and down, seconds: 5}
on_hold:
  summary: "Kept on hold by customer service, and getting crosser by the minute."
  style: angry
  keyframes:
    - {skill: carry, object: phone}
    - {skill: use, object: phone, intent: call, seconds: 5}
    - {skill: idle, caption: tapping a foot, seconds: 5}
    - {skill: walk, caption: phone at the ear}
    - {skill: carry, object: phone, to: table, caption: banging it down}
hung_up_on:
  summary: "A shouting match on the phone ends with being hung up on."
  style: angry
  keyframes:
    - {skill: carry, object: phone}
    - {skill: use, object: phone, intent: call, seconds: 4}
    - {skill: walk, caption: "phone at the ear, stomping"}
    - {skill: carry, object: phone, to: bed}
    - {skill: idle, caption: hands on hips, seconds: 4}
passed_over:
  summary: "Bitter at being passed over by the boss in favour of a colleague."
  style: angry
  keyframes:
    - {skill: walk, caption: stomping}
    - {skill: idle, caption: hands on hips, seconds: 4}
    - {skill: sit, object: armchair, caption: arms crossed, seconds: 5}
sacked:
  summary: "Fired without warning, and dumping a box of office things on the table."
  style: angry
  keyframes:
    - {skill: carry, object: box, to: table, caption: banging it down}
    - {skill: idle, caption: shaking a fist, seconds: 4}
    - {skill: sit, object: chair, caption: arms crossed, seconds: 3}
betrayed:
  summary: "Enraged to discover a partner's lies and betrayal."
  style: angry
  keyframes:
    - {skill: use, object: phone, intent: read}
    - {skill: idle, caption: hands on the head, seconds: 3}
    - {skill: walk, object: wardrobe, caption: stomping}
    - {skill: reach, object: wardrobe, caption: slamming it}
throw_them_out:
  summary: "After a break-up, furiously clearing out an ex's belongings."
  style: angry
  keyframes:
    - {skill: reach, object: wardrobe}
    - {skill: carry, object: box, to: sofa}
    - {skill: idle, caption: hands on hips, seconds: 4}
silent_treatment:
  summary: "Sulking after a row, arms folded and refusing to speak."
  style: angry
  keyframes:
    - {skill: walk, object: armchair, caption: arms crossed}
    - {skill: sit, object: armchair, caption: "arms crossed, legs crossed", seconds: 8}
sent_to_the_bedroom:
  summary: "A grounded teenager storms off to the bedroom."
  style: angry
  keyframes:
    - {skill: walk, object: bed, caption: stomping}
    - {skill: lie, object: bed, caption: "on the back, arm over the eyes", seconds: 5}
tantrum:
  summary: "A childish tantrum at not getting one's own way."
  style: angry
  keyframes:
    - {skill: walk, caption: stomping}
    - {skill: idle, caption: shaking a fist, seconds: 3}
    - {skill: walk, caption: stomping}
    - {skill: sit, object: sofa, caption: arms crossed, seconds: 4}
who_made_this_mess:
  summary: "A fed-up parent finds the children's mess all over the floor."
  style: angry
  keyframes:
    - {skill: idle, caption: hands on hips, seconds: 3}
    - {skill: carry, object: toy, to: bed}
    - {skill: carry, object: box, to: table}
    - {skill: idle, caption: shaking a fist, seconds: 3}
dirty_dishes:
  summary: "A flatmate has left the washing-up and eaten all the food."
  style: angry
  keyframes:
    - {skill: walk, object: counter}
    - {skill: idle, caption: hands on hips, seconds: 3}
    - {skill: carry, object: cup, to: counter, caption: banging it down}
    - {skill: idle, caption: arms crossed, seconds: 3}
what_time_is_this:
  summary: "Waiting up to give a scolding to someone who is hours late."
  style: angry
  keyframes:
    - {skill: sit, object: armchair, caption: arms crossed, seconds: 4}
    - {skill: getup}
    - {skill: idle, caption: checking the watch, seconds: 3}
    - {skill: idle, caption: tapping a foot, seconds: 4}
stood_up:
  summary: "Indignant at being stood up for dinner."
  style: angry
  keyframes:
    - {skill: sit, object: chair, caption: arms crossed, seconds: 4}
    - {skill: getup}
    - {skill: idle, caption: checking the watch, seconds: 3}
    - {skill: walk, caption: stomping}
bad_call:
  summary: "Shouting at the referee on television as the match slips away."
  style: angry
  keyframes:
    - {skill: sit, object: sofa, caption: leaning forward, seconds: 3}
    - {skill: getup}
    - {skill: idle, caption: shaking a fist, seconds: 4}
    - {skill: use, object: tv, intent: switch_on}
sore_loser:
  summary: "A sore loser walks out on a game."
  style: angry
  keyframes:
    - {skill: sit, object: sofa, caption: leaning forward with elbows on the knees, seconds: 3}
    - {skill: getup}
    - {skill: reach, object: coffee_table, caption: slapping it}
    - {skill: walk, caption: stomping}
the_news_again:
  summary: "Ranting at the politicians on the evening news."
  style: angry
  keyframes:
    - {skill: reach, object: tv}
    - {skill: idle, caption: arms crossed, seconds: 3}
    - {skill: idle, caption: shaking a fist, seconds: 4}
    - {skill: idle, caption: pacing up and down, seconds: 5}
an_unjust_fine:
  summary: "Outraged by an unfair fine that came in the post."
  style: angry
  keyframes:
    - {skill: reach, object: table, caption: the letter}
    - {skill: idle, caption: hands on the head, seconds: 3}
    - {skill: walk, object: phone, caption: marching}
    - {skill: use, object: phone, intent: call}
the_landlord:
  summary: "The landlord puts up the rent and still repairs nothing."
  style: angry
  keyframes:
    - {skill: use, object: phone, intent: call}
    - {skill: walk, caption: hands on hips}
    - {skill: use, object: counter, intent: knock}
    - {skill: idle, caption: shaking a fist, seconds: 3}
swindled:
  summary: "Livid at having been cheated out of money by a scam."
  style: angry
  keyframes:
    - {skill: sit, object: chair, caption: head in hands, seconds: 3}
    - {skill: getup}
    - {skill: idle, caption: pacing up and down, seconds: 6}
    - {skill: reach, object: table, caption: slapping it}
wrong_parcel:
  summary: "The delivery is wrong and damaged, for the second time."
  style: angry
  keyframes:
    - {skill: carry, object: box, to: table}
    - {skill: reach, object: box}
    - {skill: idle, caption: hands on the head, seconds: 3}
    - {skill: walk, object: phone, caption: stomping}
flat_pack:
  summary: "Defeated by flat-pack furniture and its useless instructions."
  style: angry
  keyframes:
    - {skill: reach, object: shelf, seconds: 2}
    - {skill: idle, caption: scratching the head, seconds: 3}
    - {skill: reach, object: shelf, caption: thumping it}
    - {skill: walk, caption: stomping}
stubbed_toe:
  summary: "Cursing after stubbing a toe on the furniture."
  style: angry
  keyframes:
    - {skill: walk, object: coffee_table}
    - {skill: idle, caption: shaking a fist, seconds: 2}
    - {skill: walk, object: sofa, caption: limping}
    - {skill: sit, object: sofa, caption: leaning forward, seconds: 4}
dinner_is_ruined:
  summary: "Exasperated that dinner is burnt after all that cooking."
  style: angry
  keyframes:
    - {skill: reach, object: counter}
    - {skill: idle, caption: hands on the head, seconds: 3}
    - {skill: reach, object: counter, caption: slapping it}
    - {skill: sit, object: stool, caption: arms crossed, seconds: 3}
traffic:
  summary: "Still seething with road rage after two hours in a traffic jam."
  style: angry
  keyframes:
    - {skill: walk, caption: stomping}
    - {skill: reach, object: counter, caption: throwing down the keys}
    - {skill: idle, caption: hands on hips, seconds: 4}
cancelled:
  summary: "The flight is cancelled, and the bags have to be unpacked again."
  style: angry
  keyframes:
    - {skill: use, object: phone, intent: read}
    - {skill: idle, caption: shaking a fist, seconds: 3}
    - {skill: carry, object: box, to: bed}
    - {skill: sit, object: bed, caption: arms crossed, seconds: 3}
woken_up:
  summary: "Grumpy at being woken by a barking dog and a car alarm."
  style: angry
  keyframes:
    - {skill: lie, object: bed, caption: arm over the eyes, seconds: 3}
    - {skill: getup}
    - {skill: walk, caption: stomping}
    - {skill: idle, caption: shaking a fist, seconds: 4}
wrong_side_of_bed:
  summary: "Irritable all morning, and snapping at everything."
  style: angry
  keyframes:
    - {skill: walk, caption: arms crossed}
    - {skill: reach, object: wardrobe, caption: slamming it}
    - {skill: reach, object: lamp}
    - {skill: sit, object: chair, caption: arms crossed, seconds: 3}
that_fly:
  summary: "Driven mad by a buzzing fly, and swatting at it all over the room."
  style: angry
  keyframes:
    - {skill: walk, caption: looking around}
    - {skill: reach, object: table, caption: swatting}
    - {skill: reach, object: counter, caption: swatting}
    - {skill: idle, caption: shaking a fist, seconds: 3}
what_i_should_have_said:
  summary: "Replaying an insult and rehearsing the perfect retort."
  style: angry
  keyframes:
    - {skill: idle, caption: pacing up and down, seconds: 7}
    - {skill: idle, caption: shaking a fist, seconds: 3}
    - {skill: sit, object: armchair, caption: leaning forward, seconds: 3}
family_feud:
  summary: "Fuming after a fight with a brother over family matters."
  style: angry
  keyframes:
    - {skill: walk, caption: stomping}
    - {skill: reach, object: shelf, caption: turning a photograph over}
    - {skill: sit, object: sofa, caption: arms crossed, seconds: 5}
own_fault:
  summary: "Furious with oneself over a stupid mistake."
  style: angry
  keyframes:
    - {skill: idle, caption: hand on the forehead, seconds: 3}
    - {skill: walk, caption: hands on the head}
    - {skill: sit, object: chair, caption: head in hands, seconds: 4}
green_with_envy:
  summary: "Jealous of a rival's success, and unable to stop looking at it."
  style: angry
  keyframes:
    - {skill: use, object: phone, intent: read}
    - {skill: walk, caption: arms crossed}
    - {skill: reach, object: phone}
    - {skill: sit, object: bed, caption: arms crossed, seconds: 4}
a_bad_review:
  summary: "Stung by harsh criticism, and marching off to write a complaint."
  style: angry
  keyframes:
    - {skill: carry, object: book, to: table, caption: slamming it down}
    - {skill: idle, caption: hands on hips, seconds: 3}
    - {skill: sit, object: chair, caption: leaning forward, seconds: 5}
plotting_revenge:
  summary: "Brooding in cold fury, and plotting revenge."
  style: angry
  keyframes:
    - {skill: walk, caption: hands behind the back}
    - {skill: sit, object: armchair, caption: chin on a hand, seconds: 7}
the_cat_did_it:
  summary: "Scolding the pet that has dug up the plant again."
  style: angry
  keyframes:
    - {skill: walk, object: plant, caption: marching}
    - {skill: idle, caption: hands on hips, seconds: 3}
    - {skill: reach, object: plant}
    - {skill: idle, caption: shaking a fist, seconds: 3}
count_to_ten:
  summary: "Counting to ten to keep from exploding, and slowly cooling off."
  style: angry
  keyframes:
    - {skill: idle, caption: pacing up and down, seconds: 5}
    - {skill: idle, caption: hands on the head, seconds: 4}
    - {skill: sit, object: sofa, style: relaxed, caption: leaning back, seconds: 4}
open_this_door:
  summary: "Hammering on the door of someone who will not come out."
  style: angry
  keyframes:
    - {skill: use, object: wardrobe, intent: knock}
    - {skill: idle, caption: hands on hips, seconds: 3}
    - {skill: use, object: wardrobe, intent: knock}
scrubbing_it_off:
  summary: "Working off a rage by scrubbing the kitchen."
  style: angry
  keyframes:
    - {skill: use, object: counter, intent: wipe, seconds: 4}
    - {skill: use, object: table, intent: wipe, seconds: 3}
    - {skill: idle, seconds: 3}
