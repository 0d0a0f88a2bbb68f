# Model-written short scripts. Objects are kinds: composing fits them to a scene.
good_news:
  summary: "Overjoyed at wonderful news on the phone, celebrating around the room."
  style: happy
  keyframes:
    - {skill: use, object: phone, intent: call}
    - {skill: idle, caption: cheering with both arms}
    - {skill: walk, caption: "a bouncing, delighted walk"}
    - {skill: sit, object: sofa, caption: beaming}
home_at_last:
  summary: "Glad to be home after a great day, turning on the light with a smile."
  style: happy
  keyframes:
    - {skill: walk, caption: a spring in the step}
    - {skill: use, object: lamp, intent: switch_on}
    - {skill: idle, caption: laughing to oneself, seconds: 4}
ready_for_a_party:
  summary: "Excited about a party tonight, eagerly picking out something to wear."
  style: happy
  keyframes:
    - {skill: walk, object: wardrobe, caption: "an eager, springy walk"}
    - {skill: reach, object: wardrobe, caption: choosing an outfit}
    - {skill: idle, caption: thrilled with the choice, seconds: 4}
    - {skill: walk, caption: strutting}
a_funny_memory:
  summary: "Remembering a funny story and laughing until one has to sit down."
  style: happy
  keyframes:
    - {skill: idle, caption: laughing out loud}
    - {skill: walk, object: armchair, caption: still chuckling}
    - {skill: sit, object: armchair, caption: shaking with laughter, seconds: 4}
in_full_bloom:
  summary: "A cheerful sunny morning, admiring the plant and the flowers in the vase."
  style: happy
  keyframes:
    - {skill: walk, object: plant, caption: light and cheerful}
    - {skill: reach, object: plant, caption: touching a new leaf}
    - {skill: use, object: vase, intent: inspect}
    - {skill: idle, caption: pleased with the day, seconds: 3}
victory_lap:
  summary: "Triumphant after winning, cheering and taking a proud victory lap."
  style: happy
  keyframes:
    - {skill: idle, caption: punching the air, seconds: 4}
    - {skill: walk, caption: "a proud, swinging stride"}
    - {skill: walk, caption: another lap}
    - {skill: sit, object: sofa, caption: basking in the win}
hired:
  summary: "Thrilled to be offered a dream job, punching the air."
  style: happy
  keyframes:
    - {skill: use, object: phone, intent: call}
    - {skill: idle, caption: arms raised, seconds: 4}
    - {skill: walk, caption: head high}
    - {skill: sit, object: sofa, caption: hands behind the head, seconds: 3}
promotion:
  summary: "Proud of a promotion and a pay rise, strutting about like the boss."
  style: happy
  keyframes:
    - {skill: walk, caption: "head high, hands on hips"}
    - {skill: sit, object: armchair, caption: "leaning back, legs crossed", seconds: 5}
top_marks:
  summary: "The exam results are in, and it is a pass with top marks."
  style: happy
  keyframes:
    - {skill: walk, object: phone}
    - {skill: use, object: phone, intent: read}
    - {skill: idle, caption: arms raised, seconds: 4}
    - {skill: idle, caption: clapping, seconds: 3}
accepted:
  summary: "A letter of acceptance from the university arrives at last."
  style: happy
  keyframes:
    - {skill: reach, object: table, caption: the letter}
    - {skill: idle, caption: hands on the head, seconds: 3}
    - {skill: walk, caption: arms raised}
    - {skill: sit, object: chair, seconds: 3}
graduation_day:
  summary: "Beaming with pride on graduation day."
  style: happy
  keyframes:
    - {skill: reach, object: wardrobe}
    - {skill: walk, caption: head high}
    - {skill: idle, caption: waving, seconds: 4}
    - {skill: idle, caption: arms raised, seconds: 3}
just_engaged:
  summary: "Just engaged to be married, and giddy with love."
  style: happy
  keyframes:
    - {skill: walk, caption: arms spread}
    - {skill: idle, caption: swaying and dancing, seconds: 4}
    - {skill: lie, object: bed, caption: "on the back, arms spread", seconds: 4}
after_the_date:
  summary: "Floating home from a wonderful first date."
  style: happy
  keyframes:
    - {skill: walk, caption: arms spread}
    - {skill: idle, caption: swaying, seconds: 3}
    - {skill: sit, object: sofa, caption: "leaning back, hands behind the head", seconds: 5}
a_message_from_a_crush:
  summary: "A sweet message from a crush brings a smile that will not go."
  style: happy
  keyframes:
    - {skill: use, object: phone, intent: read}
    - {skill: idle, caption: swaying, seconds: 3}
    - {skill: lie, object: bed, caption: "on the back, knees up", seconds: 5}
flowers_arrive:
  summary: "Someone has sent flowers, and they get the best place in the house."
  style: happy
  keyframes:
    - {skill: carry, object: vase, to: table}
    - {skill: idle, caption: clapping, seconds: 3}
    - {skill: sit, object: chair, caption: chin on a hand, seconds: 4}
baby_on_the_way:
  summary: "Overjoyed to learn that a baby is on the way."
  style: happy
  keyframes:
    - {skill: idle, caption: hands on the head, seconds: 3}
    - {skill: carry, object: toy, to: bed}
    - {skill: sit, object: bed, caption: hands in the lap, seconds: 4}
first_steps:
  summary: "A proud parent cheers on a toddler's first steps."
  style: happy
  keyframes:
    - {skill: walk, caption: backwards}
    - {skill: idle, caption: clapping, seconds: 4}
    - {skill: carry, object: toy, to: sofa}
    - {skill: sit, object: sofa, caption: leaning forward, seconds: 3}
birthday_present:
  summary: "Excited on a birthday, carrying a big present to the table to unwrap."
  style: happy
  keyframes:
    - {skill: idle, caption: clapping, seconds: 2}
    - {skill: carry, object: box, to: table}
    - {skill: reach, object: box}
    - {skill: idle, caption: arms raised, seconds: 3}
festive_morning:
  summary: "Up early at Christmas, eager to get at the gifts."
  style: happy
  keyframes:
    - {skill: walk, object: box, caption: tiptoeing}
    - {skill: carry, object: box, to: sofa}
    - {skill: idle, caption: clapping, seconds: 4}
planning_a_surprise:
  summary: "Gleefully hiding a surprise for someone special."
  style: happy
  keyframes:
    - {skill: carry, object: toy}
    - {skill: walk, object: wardrobe, caption: sneaking}
    - {skill: carry, object: toy, to: bed}
    - {skill: idle, caption: hands behind the back, seconds: 3}
goal:
  summary: "Leaping off the sofa as the team scores the winning goal."
  style: happy
  keyframes:
    - {skill: sit, object: sofa, caption: leaning forward with elbows on the knees, seconds: 3}
    - {skill: getup}
    - {skill: idle, caption: arms raised, seconds: 4}
    - {skill: walk, caption: arms spread}
jackpot:
  summary: "Unable to believe a lottery win, and checking the numbers again."
  style: happy
  keyframes:
    - {skill: reach, object: tv}
    - {skill: idle, caption: hands on the head, seconds: 3}
    - {skill: use, object: phone, intent: read}
    - {skill: idle, caption: arms raised, seconds: 4}
kitchen_disco:
  summary: "A favourite song comes on, and it is time to dance round the kitchen."
  style: happy
  keyframes:
    - {skill: walk, object: counter}
    - {skill: idle, caption: dancing, seconds: 7}
    - {skill: walk, caption: arms spread}
    - {skill: idle, caption: dancing, seconds: 4}
old_friend:
  summary: "Welcoming an old friend at a long-awaited reunion."
  style: happy
  keyframes:
    - {skill: walk, caption: waving}
    - {skill: idle, caption: arms spread, seconds: 3}
    - {skill: sit, object: sofa, caption: leaning forward, seconds: 5}
catching_up:
  summary: "A long, laughing phone chat with a best friend."
  style: happy
  keyframes:
    - {skill: carry, object: phone}
    - {skill: walk, caption: phone at the ear}
    - {skill: sit, object: sofa, caption: legs crossed}
    - {skill: use, object: phone, intent: call, seconds: 6}
    - {skill: carry, object: phone, to: coffee_table}
off_on_holiday:
  summary: "Packing with excitement on the eve of a summer holiday."
  style: happy
  keyframes:
    - {skill: reach, object: wardrobe}
    - {skill: carry, object: box, to: bed}
    - {skill: idle, caption: dancing, seconds: 4}
friday_at_last:
  summary: "Work is over for the week, and the weekend begins."
  style: happy
  keyframes:
    - {skill: walk, caption: arms raised}
    - {skill: reach, object: tv}
    - {skill: sit, object: sofa, caption: legs stretched out, seconds: 5}
keys_to_the_house:
  summary: "Delighted with a first home of one's own, touching everything in it."
  style: happy
  keyframes:
    - {skill: walk, caption: arms spread}
    - {skill: reach, object: shelf}
    - {skill: reach, object: counter}
    - {skill: idle, caption: hands on hips, seconds: 3}
new_puppy:
  summary: "Playing with a new puppy, and teasing it with a toy."
  style: happy
  keyframes:
    - {skill: carry, object: toy}
    - {skill: walk, caption: backwards}
    - {skill: use, object: toy, intent: pass}
    - {skill: carry, object: toy, to: sofa}
    - {skill: idle, caption: clapping, seconds: 3}
hide_and_seek:
  summary: "A playful game of hide and seek with the children."
  style: happy
  keyframes:
    - {skill: idle, caption: "face in hands, counting", seconds: 4}
    - {skill: walk, object: wardrobe, caption: sneaking}
    - {skill: reach, object: wardrobe}
    - {skill: idle, caption: arms raised, seconds: 3}
the_all_clear:
  summary: "Huge relief when the doctor gives the all-clear."
  style: happy
  keyframes:
    - {skill: use, object: phone, intent: call}
    - {skill: idle, caption: hands on the head, seconds: 3}
    - {skill: sit, object: bed, caption: leaning back, seconds: 3}
    - {skill: lie, object: bed, caption: arms spread, seconds: 3}
it_is_finished:
  summary: "A long project is finished at last, to great satisfaction."
  style: happy
  keyframes:
    - {skill: sit, object: chair, caption: leaning forward, seconds: 3}
    - {skill: idle, caption: hands behind the head, seconds: 3}
    - {skill: getup}
    - {skill: idle, caption: arms raised, seconds: 4}
eureka:
  summary: "A brilliant idea strikes, and must be written down at once."
  style: happy
  keyframes:
    - {skill: walk, caption: "hand on the chin, thinking"}
    - {skill: idle, caption: arms raised, seconds: 2}
    - {skill: carry, object: book, to: table}
    - {skill: sit, object: chair, caption: leaning forward, seconds: 4}
it_works:
  summary: "Pleased with oneself for fixing the lamp without any help."
  style: happy
  keyframes:
    - {skill: reach, object: lamp, seconds: 2}
    - {skill: walk, caption: a few steps backwards}
    - {skill: idle, caption: hands on hips, seconds: 4}
fresh_from_the_oven:
  summary: "The cake has come out of the oven perfectly, and the baker is delighted."
  style: happy
  keyframes:
    - {skill: reach, object: counter}
    - {skill: idle, caption: clapping, seconds: 3}
    - {skill: carry, object: cup, to: table}
    - {skill: sit, object: chair, caption: upright, seconds: 3}
first_snow:
  summary: "Waking to the first snow of winter with childlike delight."
  style: happy
  keyframes:
    - {skill: sit, object: bed, caption: upright, seconds: 2}
    - {skill: getup}
    - {skill: walk, caption: arms spread}
    - {skill: idle, caption: clapping, seconds: 3}
spring_in_the_step:
  summary: "In a good mood for no reason, whistling round the house in spring."
  style: happy
  keyframes:
    - {skill: walk, object: plant, caption: hands in pockets}
    - {skill: reach, object: plant}
    - {skill: walk, caption: head high}
    - {skill: idle, caption: swaying, seconds: 3}
new_clothes:
  summary: "Trying on a new outfit and parading like a model."
  style: happy
  keyframes:
    - {skill: reach, object: wardrobe}
    - {skill: walk, caption: "head high, hands on hips"}
    - {skill: idle, caption: hands on hips, seconds: 4}
personal_best:
  summary: "Elated and full of energy after running a personal best."
  style: happy
  keyframes:
    - {skill: walk, caption: arms raised}
    - {skill: idle, caption: "hands on knees, out of breath", seconds: 3}
    - {skill: idle, caption: checking the watch, seconds: 3}
    - {skill: idle, caption: arms raised, seconds: 3}
take_a_bow:
  summary: "Basking in applause after a successful performance."
  style: happy
  keyframes:
    - {skill: walk, caption: waving}
    - {skill: idle, caption: arms spread, seconds: 4}
    - {skill: walk, caption: backwards}
found_it:
  summary: "Joy at finding something precious that was given up for lost."
  style: happy
  keyframes:
    - {skill: walk, caption: looking around}
    - {skill: carry, object: toy}
    - {skill: use, object: toy, intent: inspect}
    - {skill: idle, caption: swaying, seconds: 3}
    - {skill: carry, object: toy, to: bed}
tickets:
  summary: "Getting tickets for a favourite band's concert."
  style: happy
  keyframes:
    - {skill: sit, object: chair, caption: fidgeting, seconds: 3}
    - {skill: getup}
    - {skill: idle, caption: arms raised, seconds: 3}
    - {skill: idle, caption: dancing, seconds: 5}
a_kind_word:
  summary: "Warmed by a compliment, and feeling grateful all day."
  style: happy
  keyframes:
    - {skill: walk, caption: head high}
    - {skill: reach, object: vase}
    - {skill: sit, object: armchair, caption: hands in the lap, seconds: 5}
countdown:
  summary: "Counting down to midnight and cheering in the new year."
  style: happy
  keyframes:
    - {skill: idle, caption: checking the watch, seconds: 3}
    - {skill: idle, caption: arms raised, seconds: 3}
    - {skill: carry, object: cup}
    - {skill: use, object: cup, intent: lift}
    - {skill: idle, caption: swaying, seconds: 3}
    - {skill: carry, object: cup, to: table}
a_selfie:
  summary: "Feeling good and looking good, and taking a picture to show for it."
  style: happy
  keyframes:
    - {skill: walk, caption: strutting}
    - {skill: use, object: phone, intent: photo}
    - {skill: idle, seconds: 3}
this_is_for_you:
  summary: "Beaming, and holding out a present to a dear friend."
  style: happy
  keyframes:
    - {skill: carry, object: toy}
    - {skill: walk}
    - {skill: use, object: toy, intent: pass}
    - {skill: carry, object: toy, to: sofa}
