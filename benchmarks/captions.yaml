# Model-written captions that no training has seen, for `benchmarks/styles.py`.

# Three for each skill in each style.
retrieval:
  walk:
    neutral: [he walks over at a regular pace, a woman takes an unremarkable walk down the corridor, just walking the way people do]
    happy: [she walks in glowing with happiness, he heads down the hall in wonderful spirits, a gleeful walk after winning the lottery]
    angry: [he walks off boiling with anger, she stalks across the floor incensed, a wrathful walk out of the meeting]
    hurried: [she walks in a great rush to make the bus, he hurries down the corridor, a walk at top urgency as the shop is closing]
    tired: [he walks in completely worn down by the shift, she trudges upstairs for want of sleep, a bone-weary walk]
    sad: [walks home sadly, she walks away from the funeral in mourning, he wanders the flat feeling wretched and low]
    stressed: [she walks to the interview full of anxiety, he crosses the hall in a nervous state, a walk racked by worry]
    drunk: [he walks back from the party very drunk, she makes for the bathroom full of vodka, an intoxicated walk along the hall]
    relaxed: [she takes an easy stroll round the flat, he walks about free of all cares, a mellow weekend walk]
  idle:
    neutral: [he stands in the middle of the room as normal, she is simply standing, a plain moment on her feet]
    happy: [she stands there bursting with happiness, he waits by the door thrilled to bits, standing in pure delight]
    angry: [he stands in the doorway boiling with rage, she waits there infuriated by the delay, standing in a furious mood]
    hurried: [he stands waiting in a terrible rush, she waits for the lift short on time, standing about impatient to be off]
    tired: [she stands at the sink utterly exhausted, he waits there fighting sleep, standing worn to the bone]
    sad: [he stands by the window full of sorrow, she lingers in the hall heartbroken, standing alone in deep sadness]
    stressed: [she stands outside the office a bundle of nerves, he waits for the results in anxiety, standing under great stress]
    drunk: [he stands at the bar completely drunk, she waits for a taxi after too much gin, standing around intoxicated]
    relaxed: [she stands on the balcony totally at ease, he hangs around feeling mellow, standing in a relaxed mood]
  sit:
    neutral: [he sits on the chair as anyone would, she is seated in the ordinary way, sitting plainly at home]
    happy: [she sits on the couch glowing with happiness, he takes a seat in wonderful spirits, sitting there thrilled by the gift]
    angry: [he sits on the bench boiling with anger, she throws herself into a chair enraged, sitting in a foul temper]
    hurried: [she sits for a second in a great rush, he takes a seat though he is running behind, sitting impatient to be off]
    tired: [he sits on the sofa utterly exhausted, she sinks onto a chair for want of sleep, sitting worn to the bone]
    sad: [she sits on the step full of sorrow, he is seated alone feeling wretched, sitting in deep sadness]
    stressed: [he sits in the waiting room a bundle of nerves, she takes a chair sick of worrying, sitting under great stress]
    drunk: [she sits on the bench completely drunk, he drops onto the sofa full of vodka, sitting there intoxicated]
    relaxed: [he sits in the garden chair totally at ease, she settles on the couch feeling mellow, sitting in a relaxed mood]
  lie:
    neutral: [he lies on the bed as anyone would, she is simply lying down, lying in the ordinary way]
    happy: [she lies on the bed glowing with happiness, he lies down in wonderful spirits, lying awake thrilled about tomorrow]
    angry: [he lies in bed boiling with anger, she lies down still enraged by the row, lying there in a foul temper]
    hurried: [she lies down for a minute in a great rush, he grabs a hasty nap, lying there impatient to get up]
    tired: [he lies on the bed utterly exhausted, she collapses into bed for want of sleep, lying down worn to the bone]
    sad: [she lies in bed full of sorrow, he lies on the couch feeling wretched, lying in deep sadness]
    stressed: [he lies awake a bundle of nerves, she lies in bed racked by worry, lying there under great stress]
    drunk: [she lies on the sofa completely drunk, he passes out on the bed full of vodka, lying there intoxicated]
    relaxed: [he lies on the bed totally at ease, she lies in the sun feeling mellow, lying down in a relaxed mood]
  carry:
    neutral: [he carries the carton as anyone would, she simply takes the box across, carrying a parcel in the ordinary way]
    happy: [she carries the present glowing with happiness, he brings the box in wonderful spirits, carrying a parcel in pure delight]
    angry: [he carries the crate out boiling with anger, she hauls his things away enraged, carrying a box in a foul temper]
    hurried: [she carries the delivery in a great rush, he hurries along with the carton, carrying a box against a deadline]
    tired: [he carries the last box utterly exhausted, she lugs the shopping for want of sleep, carrying a load worn to the bone]
    sad: [she carries his belongings full of sorrow, he takes the box away feeling wretched, carrying a parcel in deep sadness]
    stressed: [he carries the fragile crate a bundle of nerves, she brings the box racked by worry, carrying a parcel under great stress]
    drunk: [she carries the crate completely drunk, he brings the box full of vodka, carrying a parcel while intoxicated]
    relaxed: [he carries the basket totally at ease, she brings the box over feeling mellow, carrying a parcel in a relaxed mood]

# The keyframes of Table 13 of SIMS that have a caption: first the paper's words, then two paraphrases. `shows` names the
# geometric tests, in `training/inspection.py`, that each must pass.
postures:
  - {skill: walk, style: neutral, shows: [forward], captions: [smoothly forward walk, walks evenly ahead, a calm stroll in a straight line]}
  - {skill: idle, style: relaxed, shows: [arms_moving], captions: [relaxing body, shakes the tightness from his arms and body, limbers herself up a bit]}
  - {skill: sit, style: relaxed, object: sofa, shows: [leaning_back, legs_straight, hands_behind_head], captions: ["leaning back, legs straight, hands supporting head", sinks into the cushions with his legs out long and both palms cradling the back of his head, "lounging backward, legs stuck straight out, fingers knitted behind her neck"]}
  - {skill: walk, style: stressed, shows: [forward, brisk], captions: [rush anxiously forward, "hastens onward, anxious", races ahead in a nervous state]}
  - {skill: idle, style: stressed, shows: [pacing], captions: [pace around nervously, "goes to and fro, full of worry", nervously walks the room from end to end]}
  - {skill: walk, style: hurried, shows: [long_steps], captions: [walk with large steps, lengthens her steps, walks using very big strides]}
  - {skill: idle, style: tired, shows: [bent_over, hands_on_knees], captions: [bent over with hands on knees, hunches over and props his hands on his knees, "bending forward, a palm on either knee"]}
  - {skill: walk, style: tired, shows: [head_bowed, stooped], captions: [head bowed and body bent while walking, plods on with a hanging head and a rounded back, "walks bent double, looking at his toes"]}
  - {skill: walk, style: neutral, shows: [backwards], captions: [moving backward while walking, retreats step by step, walks a little way in reverse]}
  - {skill: lie, style: tired, object: bed, shows: [on_back, legs_straight], captions: ["lying down, legs straight", lies down with her legs out flat, "in bed, both legs straightened"]}
  - {skill: walk, style: happy, shows: [bouncing], captions: [excited walk, "walks along, thrilled", goes off in great excitement]}
  - {skill: carry, style: happy, object: box, shows: [bouncing], captions: [carry object happily, joyfully takes the box along, totes it over in a merry mood]}
  - {skill: sit, style: relaxed, object: sofa, shows: [propped_on_hands, legs_crossed], captions: ["hands support body, cross-legged", "leans her weight on her hands, one knee across the other", "her legs crossed at the knee, braced on both palms"]}
  - {skill: walk, style: angry, shows: [brisk, arms_out], captions: [angrily walking, storms along in anger, walks off in a fury]}
  - {skill: idle, style: angry, shows: [stomping], captions: [stomp angrily against the ground, stamps on the ground in a rage, furiously pounds her foot on the floor]}
  - {skill: sit, style: angry, object: armchair, shows: [arms_crossed], captions: [crossing arms, folds both arms over his ribs, her arms are crossed]}
  - {skill: idle, style: drunk, shows: [swaying], captions: [stand drunkenly, "stands about, completely wasted", waits there after too much wine]}
  - {skill: walk, style: drunk, shows: [off_the_line], captions: [walking drunkenly, walks along blind drunk, "makes his way home, sloshed"]}
  - {skill: sit, style: drunk, object: sofa, shows: [right_knee_held, left_leg_straight], captions: ["right leg held, left leg stretched out", "keeps hold of her right knee, the left leg out straight", "his right shin clasped, his left leg extended"]}
  - {skill: sit, style: stressed, object: armchair, shows: [head_bowed, hands_on_thighs], captions: ["sitting with head bowed, hands resting on thighs", sits with his head lowered and a palm on either thigh, "eyes cast down, her hands at rest in her lap"]}
  - {skill: walk, style: stressed, shows: [slow, hands_behind_back], captions: ["walking slowly, hands behind back", "walks at a crawl, her hands clasped at her back", ambles very slowly with his arms behind him]}
  - {skill: lie, style: stressed, object: sofa, shows: [on_left_side, left_arm_as_pillow, legs_bent], captions: ["side-lie on left with left arm as pillow, legs bent", "lies on her left side, her left arm under her head, bent at the knees", "over on his left, using the left arm as a cushion, his legs a little folded"]}
  - {skill: walk, style: neutral, shows: [sideways], captions: [side-stepping, "goes side on, step by step", sidles along]}
  - {skill: carry, style: neutral, object: box, shows: [forward], captions: [carry object calmly, brings the box over in a calm manner, "carries the thing, unruffled"]}
  - {skill: lie, style: neutral, object: sofa, shows: [on_back, legs_bent], captions: [legs bend, draws both knees upward, her legs are bent]}

# None of these can be acted.
unknown: [does a triple axel, playing the violin, milking a cow, shuffling a deck of cards, a headstand, assembling a bookcase, conducting an orchestra, the stock market fell, dribbling a basketball, rolling out dough, in a green raincoat, hanging from the ceiling, doing karate, on stilts, blowing out candles, a quick brown fox, sewing on a button, surfing a wave, lifting a barbell, moonwalking on Mars]
