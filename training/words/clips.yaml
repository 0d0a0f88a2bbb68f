# Model-written captions of the motion clips: for each group, a caption and five paraphrases.
# A clip belongs to the first group with a pattern that matches "skill/style/name". `shows` are its mannerisms.

# Walking
- {clips: ["walk/*/*Back*", "walk/*/113_01", "walk/*/69_34"], shows: [backwards], captions: [walks backwards, backs away step by step, takes steps in reverse, retreats without turning round, moves back still facing forward, a backward walk]}
- {clips: ["walk/*/*SideStepLeft"], shows: [sideways], side: left, captions: [side-steps to the left, takes sideways steps to the left, edges along to the left, shuffles leftwards side on, moves left like a crab, steps out to the left side]}
- {clips: ["walk/*/*SideStepRight"], shows: [sideways], side: right, captions: [side-steps to the right, takes sideways steps to the right, edges along to the right, shuffles rightwards side on, moves right like a crab, steps out to the right side]}
- {clips: ["walk/*/113_17", "walk/*/69_4[28]"], shows: [sideways], captions: [walks sideways, crosses the floor side on, takes one side step after another, sidles along, travels laterally, a sideways walk]}
- {clips: ["walk/neutral/*[Ll]eft*", "walk/*/16_11", "walk/*/69_24", "walk/*/69_31"], side: left, captions: [walks and turns left, takes a left turn on foot, veers to the left as they walk, goes round a corner to the left, heads off to the left, a walk that bends left]}
- {clips: ["walk/neutral/*[Rr]ight*", "walk/*/16_1[39]", "walk/*/69_2[08]"], side: right, captions: [walks and turns right, takes a right turn on foot, veers to the right as they walk, goes round a corner to the right, heads off to the right, a walk that bends right]}
- {clips: ["walk/neutral/*Stand*", "walk/neutral/*_st*", "walk/*/16_3[34]", "walk/*/82_08", "walk/*/82_14"], captions: [starts or stops walking, goes between standing and a walk, walks a few steps and halts, sets off on foot, comes to a stop after walking, a short plain walk]}
- {clips: ["walk/neutral/*"], captions: [walks normally, an ordinary walk, walks ahead at an even pace, goes forward in a natural gait, walks steadily, a smooth everyday walk]}
- {clips: ["walk/happy/132_*"], shows: [bouncing], captions: [walks with a bounce, springs along from step to step, a bouncy cheerful walk, bobs up and down happily as they go, a spring in every step, bounds along in high spirits]}
- {clips: ["walk/happy/17_*"], captions: [walks jauntily, strolls along whistling merrily, a chirpy walk, steps out without a worry and smiling, a perky gait, walks in a sunny mood]}
- {clips: ["walk/happy/*"], captions: [walks happily, an elated walk, walks full of joy, strides along delighted, a cheerful gait, walks as if after wonderful news]}
- {clips: ["walk/angry/104_*"], captions: [walks sternly, a grim hard walk, strides with a scowl, walks in a cold fury, a severe and forceful gait, stalks along glowering]}
- {clips: ["walk/angry/*"], captions: [walks angrily, storms about in frustration, a furious walk, strides off in a rage, walks fuming, an irritated gait]}
- {clips: ["walk/hurried/*"], captions: [walks in a hurry, rushes along, a hasty walk, hastens forward as if late, walks fast to be on time, a brisk urgent gait]}
- {clips: ["walk/tired/137_33", "walk/tired/142_07", "walk/tired/91_21"], captions: [walks like an aching old man, plods along stiff and weary, a feeble walk, walks with no strength left, creeps along worn out, an exhausted hobble]}
- {clips: ["walk/tired/*"], captions: [walks wearily, trudges along, a tired walk, walks drained of energy, drags themself forward sleepily, a heavy sluggish gait]}
- {clips: ["walk/sad/111_14", "walk/sad/113_10", "walk/sad/141_27"], captions: [mopes around, walks about sulking, a glum wander, mooches along feeling low, walks about downhearted, a gloomy amble]}
- {clips: ["walk/sad/*"], captions: [walks sadly, a depressed walk, walks along heartbroken, goes on in sorrow, a dejected gait, walks as if grieving]}
- {clips: ["walk/stressed/143_29"], shows: [pacing], captions: [paces up and down anxiously, walks to and fro with worry, a nervous pacing, keeps pacing the floor on edge, goes back and forth tensely, paces in agitation]}
- {clips: ["walk/stressed/91_18"], shows: [looking_around], captions: [walks warily looking around, glances about nervously while walking, an uneasy watchful walk, walks on edge checking both sides, peers around anxiously on the way, a jumpy walk with darting looks]}
- {clips: ["walk/stressed/*"], captions: [walks fearfully, a frightened walk, walks tense and scared, edges forward in dread, an anxious gait, walks as if something might jump out]}
- {clips: ["walk/drunk/142_0*", "walk/drunk/91_15"], captions: [walks clumsily as if tipsy, blunders along unsteadily, an uncoordinated woozy walk, trips over their own feet after drinking, a groggy gait, bumbles forward dizzy with drink]}
- {clips: ["walk/drunk/*"], captions: [walks drunkenly, a drunken walk, walks after far too much to drink, makes their way intoxicated, a boozy gait, walks blind drunk]}
- {clips: ["walk/relaxed/142_04", "walk/relaxed/91_12", "walk/relaxed/91_23"], captions: [walks with a cool swagger, saunters along, a laid-back walk, walks nonchalantly, a loose unbothered gait, ambles like they own the place]}
- {clips: ["walk/relaxed/*"], captions: [strolls at leisure, a relaxed walk, walks casually, ambles along at ease, an easygoing gait, takes a peaceful stroll]}

# Standing
- {clips: ["idle/*/*_yawn_*"], shows: [yawning], captions: [yawns, stands and gives a big yawn, covers a yawn with a hand, yawns sleepily, can't stop yawning, a long drowsy yawn]}
- {clips: ["idle/tired/11[13]_*", "idle/tired/14[13]_*"], captions: [stands waking up slowly, stands drowsy and stiff, a sleepy morning on their feet, is barely awake, stands heavy with sleep, tries to shake off tiredness]}
- {clips: ["idle/*/*_stretch_arms_*"], shows: [stretching], captions: [stretches, stretches the arms, has a good long stretch, stands and stretches out, stretches the shoulders and back, enjoys a stretch]}
- {clips: ["idle/*/*_scratch_head_*"], shows: [scratching_head], captions: [scratches the head, scratches their head in puzzlement, stands scratching the scalp, rubs the back of the head confused, a baffled head scratch, scratches behind an ear]}
- {clips: ["idle/*/*_shake_arms_*", "idle/*/*SwingArms"], shows: [loosening_up], captions: [loosens up, shakes out the arms, relaxes the body, lets the limbs go loose, swings the arms to limber up, shakes off the tension]}
- {clips: ["idle/*/*_laugh_*"], shows: [laughing], captions: [laughs, stands laughing out loud, chuckles, shakes with laughter, giggles at a joke, bursts out laughing]}
- {clips: ["idle/*/*_cheer_*"], shows: [cheering], captions: [cheers, celebrates a win, pumps the arms in triumph, whoops with delight, cheers for the team, a burst of celebration]}
- {clips: ["idle/*/79_72", "idle/*/80_4[56]"], shows: [crying], captions: [cries, stands weeping, sobs, wipes away tears, breaks down in tears, is crying bitterly]}
- {clips: ["idle/*/1[89]_1[01]", "idle/*/80_48"], shows: [arguing], captions: [argues with sharp gestures, quarrels, rants and waves the hands about, tells someone off, gesticulates in a row, has a heated dispute]}
- {clips: ["idle/*/*look_around*", "idle/*/*LookAround"], shows: [looking_around], captions: [stands looking around, glances about the room, turns the head to see who is there, surveys the surroundings, stands and has a look about, scans the place]}
- {clips: ["idle/*/*_roll_head_*"], captions: [stands easing a stiff neck, rolls the head wearily, stands tired with a sore neck, works the fatigue out of the neck, circles the head worn out, stands aching and weary]}
- {clips: ["idle/*/*_finger_nail_*", "idle/*/*_touch_face_*"], captions: [stands fidgeting nervously, picks at themself with worry, stands restless and uneasy, can't keep still for nerves, frets on the spot, stands ill at ease]}
- {clips: ["idle/neutral/40_*", "idle/neutral/137_28"], captions: [stands waiting, waits for a bus, hangs about on the spot, stands passing the time, waits around, stands by for a while]}
- {clips: ["idle/neutral/*"], captions: [stands still, stands normally, stays on the spot breathing, an ordinary standing pause, stands quietly, idles in place]}
- {clips: ["idle/happy/*"], captions: [stands happily, is overjoyed on the spot, stands beaming, stands in high spirits, can hardly stand still for joy, stands there delighted]}
- {clips: ["idle/angry/*"], captions: [stands angrily, stands seething, is upset and cross on the spot, stands there furious, fumes in place, stands in a bad temper]}
- {clips: ["idle/hurried/*"], captions: [waits impatiently, stands itching to leave, stands with no time to spare, waits in a rush, stands anxious to get going, hovers as if late]}
- {clips: ["idle/tired/*"], captions: [stands wearily, waits like a frail old man, stands exhausted, can barely stay on their feet, stands drained, a tired pause]}
- {clips: ["idle/sad/*"], captions: [stands sadly, stands there downcast, listens with a heavy heart, stands in sorrow, a miserable pause, stands feeling blue]}
- {clips: ["idle/stressed/*"], captions: [stands nervously, stands scared, waits tensely, stands there worried, stands on edge, an anxious pause]}
- {clips: ["idle/drunk/*"], captions: [stands drunkenly, waits about intoxicated, stands tipsy, tries to stand straight after drinking, stands there plastered, a woozy pause]}
- {clips: ["idle/relaxed/*"], captions: [stands at ease, hangs out casually, stands relaxed, loafs on the spot, stands loose and carefree, a lazy pause]}

# Seated
- {clips: ["sit/*/*_yawn"], shows: [yawning], captions: [sits and yawns, yawns in the chair, stifles a yawn while seated, a seated yawn, sits yawning sleepily, yawns widely from the seat]}
- {clips: ["sit/*/*_scratch_head"], shows: [scratching_head], captions: [sits scratching the head, scratches their head in the chair, a puzzled scratch while seated, sits and rubs the scalp, sits stumped and scratching, scratches at the hair from the seat]}
- {clips: ["sit/*/*_shrug_*"], shows: [shrugging], captions: [sits and shrugs, shrugs the shoulders, gives a shrug from the chair, a seated shrug, shrugs as if to say who knows, lifts the shoulders indifferently]}
- {clips: ["sit/*/*_look_around"], shows: [looking_around], captions: [sits looking around, glances about from the chair, sits and surveys the room, turns the head while seated, sits taking in the surroundings, looks this way and that from the seat]}
- {clips: ["sit/*/13_0[456]"], shows: [hand_on_chin], captions: [sits with the chin in a hand, props the chin on a hand while seated, sits like the thinker, rests the jaw on a fist, sits chin in palm, a seated pose with a hand under the chin]}
- {clips: ["sit/*/13_0[12]", "sit/*/14_27", "sit/*/15_10"], captions: [sits on a high stool, perches on a tall seat, sits up on a bar stool, takes a seat on a stool, is seated high up, rests on a stool]}
- {clips: ["sit/neutral/*"], captions: [sits normally, is seated in a chair, sits quietly, takes a seat, an ordinary way of sitting, stays seated]}
- {clips: ["sit/tired/*"], captions: [sits wearily, sits easing a stiff neck, is seated and worn out, sits exhausted, flags in the chair, sits half asleep]}
- {clips: ["sit/stressed/*"], captions: [sits nervously, fidgets in the chair, sits fretting, is seated and tense, sits ill at ease, worries in the seat]}
- {clips: ["sit/relaxed/*"], captions: [sits at ease, lounges on the seat, sits comfortably, is seated and relaxed, takes it easy in the chair, sits casually]}

# Lying
- {clips: ["lie/*/*"], captions: [lies on the floor, is lying down, lies stretched on the ground, rests lying flat, lies there, has lain down]}

# Carrying
- {clips: ["carry/neutral/70_*"], captions: [carries a suitcase, walks with luggage, lugs a case along, takes a bag in one hand, carries a piece of baggage, walks holding a case]}
- {clips: ["carry/neutral/115_*", "carry/neutral/26_*", "carry/neutral/111_1[78]", "carry/neutral/*A[56]_*"], captions: [picks up a box, bends and lifts a load, lifts a crate off the floor, stoops to take a parcel, raises a box from the ground, takes hold of a box]}
- {clips: ["carry/neutral/*"], captions: [carries an object, walks with a box, picks something up and takes it along, moves a load by hand, brings a thing across the room, carries something calmly]}
- {clips: ["carry/hurried/*"], captions: [runs with a box, carries a load in a rush, grabs a parcel and dashes off, hurries along with a crate, carries something in haste, races with a package]}
- {clips: ["carry/tired/*"], captions: [picks something up feebly, carries a thing wearily, lifts a load like an old man, hauls something exhausted, carries with no strength left, fetches a thing worn out]}
- {clips: ["carry/drunk/*"], captions: [picks something up drunkenly, carries a thing while tipsy, fumbles a load after drinking, fetches something intoxicated, carries it blind drunk, lifts a thing woozily]}
- {clips: ["carry/relaxed/*"], captions: [picks something up casually, carries a thing lazily, fetches something at leisure, scoops a thing up without a care, carries it in a laid-back way, brings something along at ease]}
