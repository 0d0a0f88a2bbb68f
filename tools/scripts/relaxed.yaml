# Model-written short scripts. Objects are kinds: composing fits them to a scene.
lazy_sunday:
  summary: "A lazy Sunday afternoon, stretching and lounging on the sofa."
  style: relaxed
  keyframes:
    - {skill: idle, caption: a slow stretch}
    - {skill: walk, object: sofa, caption: ambling}
    - {skill: sit, object: sofa, caption: "leaning back, legs out", seconds: 6}
a_quiet_read:
  summary: "A peaceful, cosy evening with a soft light and a good book."
  style: relaxed
  keyframes:
    - {skill: reach, object: lamp, caption: a soft light}
    - {skill: carry, object: book, caption: picking up the book}
    - {skill: sit, object: armchair, caption: settled in}
    - {skill: use, object: book, intent: read, seconds: 8}
tea_break:
  summary: "Taking a calm, leisurely break with a cup of tea."
  style: relaxed
  keyframes:
    - {skill: walk, object: cup, caption: strolling}
    - {skill: carry, object: cup, caption: taking the cup along}
    - {skill: sit, object: chair, caption: at ease}
    - {skill: use, object: cup, intent: drink}
afternoon_nap:
  summary: "Content and carefree, lying down for an afternoon nap."
  style: relaxed
  keyframes:
    - {skill: idle, caption: loosening the arms, seconds: 4}
    - {skill: walk, object: bed, caption: in no hurry}
    - {skill: lie, object: bed, caption: resting peacefully, seconds: 4}
first_day_of_holiday:
  summary: "On holiday with nothing to do, strolling about and enjoying the home."
  style: relaxed
  keyframes:
    - {skill: walk, caption: sauntering}
    - {skill: reach, object: plant, caption: brushing the leaves}
    - {skill: idle, caption: breathing deeply, seconds: 4}
film_night:
  summary: "Unwinding in front of the television for a film night."
  style: relaxed
  keyframes:
    - {skill: walk, object: tv, caption: an easy walk}
    - {skill: use, object: tv, intent: switch_on}
    - {skill: sit, object: sofa, caption: lounging, seconds: 6}
lie_in:
  summary: "A long lie-in at the weekend, with no alarm set."
  style: relaxed
  keyframes:
    - {skill: lie, object: bed, caption: hands behind the head, seconds: 5}
    - {skill: sit, object: bed, seconds: 2}
    - {skill: getup}
    - {skill: idle, caption: stretching, seconds: 4}
slow_coffee:
  summary: "Savouring the first coffee of a slow, quiet morning."
  style: relaxed
  keyframes:
    - {skill: carry, object: cup}
    - {skill: sit, object: armchair, caption: legs crossed}
    - {skill: use, object: cup, intent: drink}
    - {skill: carry, object: cup, to: coffee_table}
meditation:
  summary: "Sitting still to meditate, and breathing slowly."
  style: relaxed
  keyframes:
    - {skill: idle, caption: stretching, seconds: 3}
    - {skill: sit, object: stool, caption: "upright, hands on knees", seconds: 10}
gentle_yoga:
  summary: "Gentle yoga stretches, ending flat on the back."
  style: relaxed
  keyframes:
    - {skill: idle, caption: stretching, seconds: 5}
    - {skill: idle, caption: arms raised, seconds: 3}
    - {skill: lie, object: bed, caption: "on the back, arms spread", seconds: 5}
after_a_bath:
  summary: "Warm and loose after a long hot bath."
  style: relaxed
  keyframes:
    - {skill: walk, object: wardrobe}
    - {skill: reach, object: wardrobe}
    - {skill: lie, object: bed, caption: "on the back, legs crossed", seconds: 6}
a_record:
  summary: "Putting on a record, and sinking back to listen to the music."
  style: relaxed
  keyframes:
    - {skill: reach, object: shelf, caption: the record player}
    - {skill: idle, caption: swaying, seconds: 3}
    - {skill: sit, object: armchair, caption: hands behind the head, seconds: 7}
slow_dance:
  summary: "Swaying dreamily to a slow tune in dim light."
  style: relaxed
  keyframes:
    - {skill: reach, object: lamp}
    - {skill: idle, caption: swaying and dancing, seconds: 8}
in_the_sun:
  summary: "Basking in the warm sunshine that falls across the sofa."
  style: relaxed
  keyframes:
    - {skill: idle, caption: arms spread, seconds: 3}
    - {skill: lie, object: sofa, caption: hands behind the head, seconds: 7}
rain_on_the_roof:
  summary: "Snug indoors, listening to the rain."
  style: relaxed
  keyframes:
    - {skill: reach, object: lamp}
    - {skill: walk, caption: arms crossed}
    - {skill: sit, object: sofa, caption: legs stretched out, seconds: 7}
by_the_fire:
  summary: "Cosy by the fire on a snowy winter night."
  style: relaxed
  keyframes:
    - {skill: carry, object: cup, to: coffee_table}
    - {skill: sit, object: armchair, caption: legs stretched out, seconds: 7}
daydream:
  summary: "Daydreaming, and letting the mind drift."
  style: relaxed
  keyframes:
    - {skill: walk, caption: hands in pockets}
    - {skill: lie, object: bed, caption: "on the back, knees up", seconds: 7}
sunset:
  summary: "Standing quietly to watch the sun go down."
  style: relaxed
  keyframes:
    - {skill: walk, object: plant, caption: hands behind the back}
    - {skill: idle, caption: hands in pockets, seconds: 8}
stargazing:
  summary: "Turning the light off to lie and look at the stars."
  style: relaxed
  keyframes:
    - {skill: reach, object: lamp}
    - {skill: lie, object: sofa, caption: hands behind the head, seconds: 7}
feet_up:
  summary: "Feet up at last, with all the work done and nothing left to do."
  style: relaxed
  keyframes:
    - {skill: carry, object: book, to: shelf}
    - {skill: idle, caption: stretching, seconds: 3}
    - {skill: sit, object: sofa, caption: "legs stretched out, hands behind the head", seconds: 6}
a_weight_lifted:
  summary: "Calm relief now that the exams are over."
  style: relaxed
  keyframes:
    - {skill: walk, caption: arms spread}
    - {skill: sit, object: bed, seconds: 2}
    - {skill: lie, object: bed, caption: arms spread, seconds: 5}
retired:
  summary: "Newly retired, pottering about with all the time in the world."
  style: relaxed
  keyframes:
    - {skill: walk, object: plant, caption: hands behind the back}
    - {skill: reach, object: plant}
    - {skill: walk, object: shelf, caption: hands behind the back}
    - {skill: sit, object: armchair, caption: legs crossed, seconds: 4}
indoor_garden:
  summary: "Peacefully tending the houseplants and arranging flowers."
  style: relaxed
  keyframes:
    - {skill: reach, object: plant, seconds: 2}
    - {skill: carry, object: vase, to: coffee_table}
    - {skill: idle, caption: hands on hips, seconds: 4}
house_to_myself:
  summary: "Enjoying the peace of having the house to oneself."
  style: relaxed
  keyframes:
    - {skill: walk, caption: arms spread}
    - {skill: reach, object: tv}
    - {skill: lie, object: sofa, caption: legs crossed, seconds: 5}
one_more_episode:
  summary: "Binge-watching a series, sprawled on the couch."
  style: relaxed
  keyframes:
    - {skill: reach, object: tv}
    - {skill: sit, object: sofa, caption: slumped, seconds: 4}
    - {skill: lie, object: sofa, caption: hands behind the head, seconds: 5}
scrolling:
  summary: "Idly scrolling on the phone in bed."
  style: relaxed
  keyframes:
    - {skill: carry, object: phone}
    - {skill: sit, object: bed, caption: leaning back}
    - {skill: use, object: phone, intent: read, seconds: 8}
    - {skill: carry, object: phone, to: nightstand}
an_easy_chat:
  summary: "An easy, rambling phone call with the family."
  style: relaxed
  keyframes:
    - {skill: carry, object: phone}
    - {skill: walk, caption: phone at the ear}
    - {skill: sit, object: sofa, caption: legs crossed}
    - {skill: use, object: phone, intent: call, seconds: 8}
    - {skill: carry, object: phone, to: coffee_table}
good_company:
  summary: "Chatting comfortably with friends after dinner."
  style: relaxed
  keyframes:
    - {skill: sit, object: chair, caption: leaning back, seconds: 4}
    - {skill: walk, object: sofa, caption: hands in pockets}
    - {skill: sit, object: sofa, caption: legs crossed, seconds: 5}
well_fed:
  summary: "Content after a good meal, taking a gentle turn to digest it."
  style: relaxed
  keyframes:
    - {skill: sit, object: chair, caption: leaning back, seconds: 3}
    - {skill: walk, caption: hands behind the back}
    - {skill: sit, object: armchair, caption: legs stretched out, seconds: 4}
glass_of_wine:
  summary: "Winding down after work with a glass of wine."
  style: relaxed
  keyframes:
    - {skill: reach, object: lamp}
    - {skill: carry, object: cup}
    - {skill: sit, object: sofa, caption: leaning back}
    - {skill: use, object: cup, intent: drink}
    - {skill: carry, object: cup, to: coffee_table}
something_simmering:
  summary: "Cooking at leisure, and waiting while the soup simmers."
  style: relaxed
  keyframes:
    - {skill: reach, object: counter, seconds: 2}
    - {skill: idle, caption: swaying, seconds: 3}
    - {skill: sit, object: stool, caption: legs crossed, seconds: 5}
crossword:
  summary: "Musing over the crossword in the Sunday paper."
  style: relaxed
  keyframes:
    - {skill: carry, object: book, to: table}
    - {skill: sit, object: chair, caption: chin on a hand, seconds: 7}
journal:
  summary: "Reflecting on the day over a journal."
  style: relaxed
  keyframes:
    - {skill: reach, object: lamp}
    - {skill: carry, object: book}
    - {skill: sit, object: armchair, caption: legs crossed}
    - {skill: use, object: book, intent: read, seconds: 6}
    - {skill: carry, object: book, to: coffee_table}
a_quiet_hobby:
  summary: "Absorbed in a quiet hobby such as knitting or sketching."
  style: relaxed
  keyframes:
    - {skill: reach, object: shelf}
    - {skill: sit, object: armchair, caption: hands in the lap, seconds: 9}
cat_on_the_lap:
  summary: "Settled in with a purring cat, and no wish to move."
  style: relaxed
  keyframes:
    - {skill: reach, object: sofa, caption: stroking the cat, seconds: 2}
    - {skill: sit, object: sofa, caption: hands in the lap, seconds: 8}
bedtime_story:
  summary: "Reading a child a gentle bedtime story."
  style: relaxed
  keyframes:
    - {skill: carry, object: book}
    - {skill: sit, object: bed, caption: leaning back}
    - {skill: use, object: book, intent: read, seconds: 8}
    - {skill: carry, object: book, to: table}
    - {skill: walk, caption: tiptoeing}
early_night:
  summary: "Dimming the lights for an early night and a sound sleep."
  style: relaxed
  keyframes:
    - {skill: idle, caption: stretching, seconds: 3}
    - {skill: reach, object: lamp}
    - {skill: lie, object: bed, caption: "on the left side, arm as a pillow", seconds: 6}
siesta:
  summary: "A siesta in the heat of a summer day."
  style: relaxed
  keyframes:
    - {skill: idle, caption: yawning, seconds: 3}
    - {skill: lie, object: sofa, caption: hands on the belly, seconds: 7}
hotel_room:
  summary: "Trying out the bed in a hotel by the sea."
  style: relaxed
  keyframes:
    - {skill: walk, caption: looking around}
    - {skill: reach, object: bed}
    - {skill: lie, object: bed, caption: "hands behind the head, legs crossed", seconds: 5}
unplugged:
  summary: "Putting the phone away for a day of self-care."
  style: relaxed
  keyframes:
    - {skill: carry, object: phone, to: shelf}
    - {skill: idle, caption: stretching, seconds: 3}
    - {skill: sit, object: armchair, caption: leaning back, seconds: 5}
fond_memories:
  summary: "Smiling over souvenirs and fond memories."
  style: relaxed
  keyframes:
    - {skill: walk, object: shelf, caption: hands in pockets}
    - {skill: reach, object: shelf, seconds: 2}
    - {skill: use, object: vase, intent: inspect}
    - {skill: sit, object: sofa, caption: chin on a hand, seconds: 4}
all_in_order:
  summary: "Surveying a clean and tidy home with quiet satisfaction."
  style: relaxed
  keyframes:
    - {skill: reach, object: coffee_table}
    - {skill: walk, caption: hands on hips}
    - {skill: idle, caption: looking around, seconds: 3}
    - {skill: sit, object: sofa, caption: hands behind the head, seconds: 4}
it_can_wait:
  summary: "Cheerfully putting off the chores until tomorrow."
  style: relaxed
  keyframes:
    - {skill: walk, object: box, caption: hands in pockets}
    - {skill: idle, caption: scratching the head, seconds: 3}
    - {skill: lie, object: sofa, caption: legs crossed, seconds: 5}
cool_customer:
  summary: "Sauntering in, confident and completely unbothered."
  style: relaxed
  keyframes:
    - {skill: walk, caption: "head high, hands in pockets"}
    - {skill: sit, object: armchair, caption: "leaning back, legs crossed", seconds: 6}
a_little_water:
  summary: "Pottering about, and giving the plant a little water."
  style: relaxed
  keyframes:
    - {skill: carry, object: cup}
    - {skill: walk, object: plant}
    - {skill: use, object: cup, intent: pour}
    - {skill: carry, object: cup, to: coffee_table}
lovely_light:
  summary: "Stopping to photograph the plant in the soft afternoon light."
  style: relaxed
  keyframes:
    - {skill: carry, object: phone}
    - {skill: walk, object: plant}
    - {skill: use, object: phone, intent: photo}
    - {skill: sit, object: armchair}
