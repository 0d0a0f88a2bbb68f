# Model-written phrases, separated by "|", that the embedding's captions are put together from.
# SIDE stands for left or right.

skills:
  walk: walks|walking|walk|goes|heads over|makes their way|steps|crosses the room|moves forward|comes in|goes on foot|walks along|sets off|wanders over|proceeds|approaches|locomotion|walks ahead
  idle: stands|standing|stand|waits|stands there|stays on the spot|pauses|lingers|idles|stands still|stands around|remains standing|waiting|is on their feet|hangs about|stops for a moment
  sit: sits|sitting|sit|sits down|takes a seat|is seated|seated|settles into the chair|sits on the sofa|sinks into the armchair|perches on the stool|stays seated|sits there|drops into a seat|on a chair
  lie: lies|lying|lie|lies down|lying down|lies in bed|goes to bed|reclines on the bed|lies on the couch|lies there|gets into bed|lays down|rests on the mattress|sleeps|naps|in bed|has a lie-down
  carry: carries it|carrying|carry|carries the box|carry object|carries an object|takes the parcel along|brings it over|picks it up|hauls the crate|lugs the load|moves the box|holds the vase|fetches it|transports the package|lifts it|bears the load

# For each style: words that go with a verb, and words that stand alone.
styles:
  neutral:
    how: normally|calmly|in the usual way|plainly|evenly|smoothly|naturally|steadily|as on any day|without any particular feeling|matter-of-factly|in an ordinary manner|carefully|with no expression|quietly|neutrally|as usual|simply
    state: calm|neutral|ordinary|composed|plain|normal|expressionless|regular|unremarkable|even-tempered|everyday|typical
  happy:
    how: happily|cheerfully|joyfully|gleefully|merrily|excitedly|with delight|in high spirits|with a big smile|gladly|playfully|brightly|jubilantly|full of joy|in a great mood|enthusiastically|proudly|ecstatically|with a grin|after good news|light-heartedly|triumphantly
    state: happy|cheerful|excited|delighted|overjoyed|elated|thrilled|beaming|jolly|upbeat|pleased|joyful|over the moon|euphoric|lively|glad|bubbly|in love|playful|chirpy
  angry:
    how: angrily|furiously|in a rage|crossly|irritably|in a huff|with a scowl|in a temper|aggressively|indignantly|in frustration|grumpily|with fury|bitterly|after a quarrel|resentfully|fiercely|sullenly|in annoyance|wrathfully|glaring|in a foul mood
    state: angry|furious|mad|enraged|annoyed|fuming|livid|irritated|cross|seething|frustrated|outraged|irate|hostile|grumpy|fed up|offended|infuriated|storming|bad-tempered
  hurried:
    how: hurriedly|in a hurry|hastily|in a rush|urgently|running late|with no time to lose|impatiently|in haste|pressed for time|against the clock|eager to be gone|to catch a train|frantically|before it is too late|with urgency|late for work|with the deadline near
    state: hurried|rushed|late|hasty|impatient|urgent|rushing|hurrying|dashing|behind schedule|short of time|racing|scrambling|busy|bustling|rush
  tired:
    how: wearily|tiredly|sleepily|exhaustedly|with no energy|after a long day|drowsily|heavily|sluggishly|half asleep|with fatigue|feebly|dead on their feet|laboriously|weakly|after a night shift|with drooping eyes|lethargically|in exhaustion|ready to drop
    state: tired|exhausted|weary|sleepy|worn out|drained|fatigued|drowsy|spent|knackered|beat|shattered|burnt out|dog-tired|trudging|plodding|wiped out|weak|sleep-deprived|dragging the feet
  sad:
    how: sadly|sorrowfully|mournfully|gloomily|in despair|with a heavy heart|dejectedly|miserably|in grief|unhappily|glumly|forlornly|after bad news|in low spirits|wistfully|hopelessly|close to tears|despondently|with regret|after a breakup
    state: sad|depressed|heartbroken|miserable|gloomy|unhappy|downcast|grieving|dejected|lonely|melancholy|blue|disappointed|devastated|moping|sorrowful|defeated|down in the dumps|ashamed|mourning
  stressed:
    how: nervously|anxiously|tensely|uneasily|with worry|in a panic|fearfully|apprehensively|under pressure|restlessly|fretfully|on edge|in agitation|with dread|before an exam|worriedly|warily|in distress|full of nerves|skittishly
    state: stressed|anxious|nervous|worried|tense|uneasy|panicky|scared|afraid|jittery|overwhelmed|agitated|fretting|restless|frightened|jumpy|troubled|flustered|paranoid|stressed out
  drunk:
    how: drunkenly|tipsily|after too many drinks|under the influence|woozily|full of wine|after a night at the pub|dizzily|in a stupor|groggily|reeking of whisky|like a drunkard|after ten beers|in a boozy haze|home from the bar|with too much alcohol
    state: drunk|tipsy|intoxicated|wasted|hammered|inebriated|plastered|sloshed|woozy|drunken|boozy|smashed|dizzy|three sheets to the wind|buzzed|sozzled|legless|hungover
  relaxed:
    how: leisurely|casually|lazily|at ease|peacefully|without a care|comfortably|nonchalantly|serenely|contentedly|in a relaxed way|as on a lazy sunday|idly|unhurriedly|with all the time in the world|at leisure|dreamily|coolly|like on holiday|languidly
    state: relaxed|laid-back|carefree|chilled|easygoing|mellow|peaceful|comfortable|serene|content|lazy|tranquil|unwinding|relaxing|strolling|lounging|cosy|taking it easy|sauntering|chilling out

# The style that a mannerism brings with it.
implies: {laughing: happy, cheering: happy, bouncing: happy, crying: sad, arguing: angry, shaking_fist: angry, yawning: tired, wringing_hands: stressed, loosening_up: relaxed}

mannerisms:
  arms_crossed: arms crossed|crossing arms|arms folded|folds the arms|crosses her arms|arms folded over the chest|folded arms|crosses his arms over his chest|arms across the chest|hugging themself|arms wrapped across the body|forearms crossed|cross-armed|folding their arms|arms tightly crossed|one arm over the other
  hands_behind_back: hands behind back|hands behind the back|hands clasped behind|arms behind her back|hands held at the back|clasps his hands behind him|hands joined behind the back|arms tucked behind|hands hidden behind them|both hands at the small of the back|wrists crossed behind the back|hands linked at the rear|holding the hands behind the body|hands folded behind the back
  hands_on_hips: hands on hips|hands on the hips|arms akimbo|fists on her hips|hands at the waist|plants both hands on his hips|hands resting on the waist|a power pose|hands on their sides|elbows out from the hips|a hand on each hip|gripping the hips|like a superhero
  hands_in_pockets: hands in pockets|hands in the pockets|hands stuffed in his trouser pockets|thumbs hooked in the pockets|pockets her hands|hands tucked into their jeans|both hands pocketed|hands deep in the coat|shoves the hands into the pockets|a hand in each pocket|fists in pockets
  hands_behind_head: hands behind the head|hands supporting head|hands supporting the head from behind|fingers laced behind the head|arms behind her head|hands clasped behind the neck|head cradled in interlocked fingers|hands under the head|head resting back on both hands|arms folded behind the head|hands at the back of the skull|hands at the nape|both palms propping the back of the head|hands holding up the head|pillowing the head on both hands
  hands_on_head: hands on the head|clutching the head|grabs his head in disbelief|tearing at the hair|hands pressed to the temples|both hands on top of the head|gripping her skull|pulling their hair out|hands in the hair|holds the head in horror|rubbing both temples|hands over the ears
  face_in_hands: face in hands|head in hands|face buried in the hands|covers the face|hides her face|head in his hands|hands over the face|buries the face in both palms|face sunk in their palms|covering the eyes in shame|cupping the face|head buried in the hands|both hands hiding the face
  hand_on_chin: hand on the chin|stroking the chin|chin in hand|chin on a hand|thinking|deep in thought|pondering|rubs his beard|a finger on the lips in thought|chin resting on a fist|SIDE hand on the chin|mulling something over|thoughtfully|lost in thought|contemplating|hand under the jaw
  hand_on_forehead: hand on the forehead|facepalm|rubbing the brow|wipes the forehead|a hand to her brow|nursing a headache|palm pressed to the forehead|slaps his forehead|feels for a fever|SIDE hand on the forehead|massaging the brow|shading the eyes|mopping the brow
  arm_over_eyes: arm over the eyes|forearm across the face|an arm thrown over the eyes|blocks out the light using an arm|SIDE arm over the eyes|arm draped across the brow|eyes hidden under a forearm|one arm flung across the face|the crook of an elbow over the eyes
  hands_on_belly: hands on the belly|holding the stomach|hands on her stomach|clutching his tummy|hands folded on the belly|hands resting on the abdomen|a stomach ache|rubbing a full belly|hands over the midriff|hands clasped on the chest|cradling the belly|hands on the tummy|hands on their heart
  hand_on_lower_back: hand on the lower back|rubbing a sore back|holding an aching back|a bad back|one hand pressed to the spine|nursing a backache|SIDE hand on the lower back|supporting the lumbar using a hand|massaging her back|back pain|a stiff back
  arms_raised: arms raised|arms in the air|hands up|throws both arms up|arms overhead|hands above the head|reaching for the sky|raises her arms in victory|both hands held high|surrendering|lifts his arms|arms aloft|hands in the air
  arms_spread: arms spread|arms wide|arms outstretched|spread-eagled|arms flung wide|arms out to the sides|like an aeroplane|open arms|sprawled like a starfish|arms held out for balance|ready for a hug|arms splayed|sprawling
  waving: waving|waves|waves hello|waves goodbye|waving a hand|greets someone|gives a wave|waves the SIDE hand|waves to a friend|waving at the window|a friendly wave|waves her SIDE arm|saying hi|beckoning
  phone_at_ear: phone at the ear|on the phone|talking on a mobile|taking a call|holds a phone to his ear|chatting on the telephone|hand at the ear|on a call|listening to a voicemail|phone in the SIDE hand at the ear|making a phone call|cupping an ear
  wringing_hands: wringing the hands|fidgeting|rubbing the hands together|twisting her fingers|fiddling|hands clasped in front|wrings his hands|twiddling the thumbs|restless hands|kneading their hands|hands pressed together|praying|fidgets|warming the hands
  clapping: clapping|claps|applauding|claps her hands|a round of applause|clapping along|applauds|gives a clap|puts his hands together in applause|a slow clap|an ovation
  checking_watch: checking the watch|checks the time|looks at his watch|glances at her wrist|watching the clock|consults a wristwatch|sees what time it is|checks the watch on the SIDE wrist|eyes on the watch|looking at the time|keeps checking their watch
  shaking_fist: shaking a fist|shakes his fist|raises a fist|brandishing a fist|a clenched fist in the air|threatening someone|wagging a finger|shakes the SIDE fist|waves a fist at the sky|scolding|fist raised
  hands_on_thighs: hands on thighs|hands resting on thighs|hands in the lap|hands on her lap|palms on the thighs|hands folded in the lap|hands lying on his legs|palms flat on the upper legs|hands laid on the lap|rests both hands on their legs|hands down on the thighs|arms resting in the lap
  hands_on_knees: hands on knees|hands on the knees|bent over gripping the knees|doubled over|out of breath|catching her breath|panting|palms on his kneecaps|braced on the knees|a hand on each knee|winded|hands propped on the knees|leaning on their knees|gasping for air|hands planted on both knees
  elbows_on_knees: elbows on knees|elbows on the knees|forearms on the thighs|leaning on the elbows|arms resting on the knees|hands dangling between the knees|elbows propped on her legs|forearms across his knees|elbows planted on the thighs|elbows resting on their knees
  propped_on_hands: hands support body|propped on the hands|hands supporting the body|leaning on both hands|palms on the seat|hands planted on the cushion|propped up on the arms|braced on her arms|weight on the hands|hands on the seat beside the hips|supporting himself on his palms|arms propping the torso|resting back on the hands|held up by the arms
  knee_held: SIDE leg held|hugging the SIDE knee|holding one knee|one leg hugged|SIDE knee drawn to the chest|clasping a knee|hands around the SIDE knee|holds the SIDE leg|one knee pulled in by both hands|arms around one leg|cradling the SIDE leg|hugs a knee|gripping the SIDE shin|one leg held|SIDE knee clutched|holding up a leg
  arm_as_pillow: arm as pillow|SIDE arm as pillow|using an arm as a pillow|head on the SIDE arm|head resting on one arm|an arm tucked under the head|SIDE arm under the head|pillowed on a forearm|cheek on the SIDE arm|a hand under the cheek|one arm for a cushion|head laid on her arm|SIDE arm beneath the head|his arm serving as a pillow
  stretching: stretching|stretches|a big stretch|stretches the arms|stretching her back|limbers up by stretching|a morning stretch|stretches his shoulders|does some stretches|stretching the muscles
  yawning: yawning|yawns|a big yawn|stifling a yawn|yawns widely|covers a yawn|lets out a yawn|yawning again|can't help yawning
  scratching_head: scratching the head|scratches his head|puzzled|confused|scratching her scalp|baffled|rubs the head in confusion|perplexed|scratches an itch|bewildered|at a loss
  loosening_up: loosening up|relaxing body|shaking out the arms|limbering up|loosens the muscles|shakes the limbs loose|letting the body go slack|warming up|relaxes the muscles|shaking it off|releasing the tension|loosens the shoulders|easing the whole body
  laughing: laughing|laughs|giggling|chuckling|roaring with laughter|cracks up|laughs out loud|in stitches|amused by a joke|guffaws
  cheering: cheering|cheers|celebrating|pumping a fist|whooping|shouts hooray|celebrates a goal|a victory cheer|punches the air|rejoicing
  crying: crying|cries|sobbing|weeping|in tears|wiping away tears|bawling|sheds tears|breaks into sobs|wails
  arguing: arguing|ranting|gesticulating|shouting|yelling at someone|quarrelling|making a heated point|rants at the wall|gesturing wildly|talking using the hands|complaining loudly
  shrugging: shrugging|shrugs|gives a shrug|shrugs the shoulders|a helpless shrug|shrugs it off|shoulders raised in a shrug|has no idea
  legs_crossed: legs crossed|cross-legged|crosses her legs|one leg over the other|ankles crossed|SIDE leg crossed over|one knee over the other|crossing the legs|SIDE leg over the other|crossed legs|feet crossed|legs folded one on top of the other|swings a leg over the other knee|crosses his ankles|knees crossed
  legs_straight: legs straight|legs stretched out|legs extended|SIDE leg stretched out|the legs out|stretches out the legs|legs out in front|straight legs|feet stuck out|legs outstretched|knees unbent|legs at full length|SIDE leg extended|the other leg out|straightens both legs|legs flat|legs sprawled forward
  legs_bent: legs bent|legs bend|knees bent|knees up|knees drawn up|bent legs|knees raised|draws up her knees|feet flat on the bed|legs tucked up|bends both knees|knees pulled up|legs folded up|knees pointing at the ceiling|flexed knees|bending the legs
  one_knee_up: one knee up|one leg bent|SIDE knee raised|one knee drawn up|SIDE knee bent|a single knee in the air|raises one knee|SIDE leg bent|one leg propped up|a knee cocked
  tapping_foot: tapping a foot|taps her foot|foot tapping|jiggling a leg|bouncing a knee|taps the SIDE foot|drumming a heel|toe tapping|a restless leg|taps his toes to the beat|SIDE knee jiggling|leg shaking
  stomping: stomping|stomps|stamping a foot|stomp against the ground|stamps on the floor|stamping|heavy stamping steps|pounding the floor underfoot|stomps the SIDE foot|throws a tantrum|slams a foot down|clomping|stamps her feet|thudding footsteps|tramples the ground|brings a heel down hard
  limping: limping|limps|hobbling|a limp|favouring one leg|lame|on a sprained ankle|dragging an injured leg|hobbles along|on a bad knee|a hurt foot|wounded in the leg
  sneaking: sneaking|tiptoeing|on tiptoe|creeping|stealthily|sneaks|trying not to make a sound|like a burglar|prowling|tiptoes|furtively|creeps silently|so as not to wake anyone|slinking
  marching: marching|marches|like a soldier|knees high|in military step|high-stepping|on parade|goose-stepping|lifting the knees high|a drill march
  staggering: staggering|stumbling|weaving|lurching|reeling|zigzagging|unsteady on the feet|wobbling|tottering|off balance|veering all over|teetering|staggers|can't keep a straight line
  bouncing: bouncing|skipping|a spring in the step|bouncy|prancing|bounding|dancing|hopping along|springy|grooving to music|bouncing along|dances|bopping|skips
  long_strides: large steps|long strides|big steps|striding|huge strides|great long paces|lengthening the stride|wide steps|giant steps|covering ground in long steps|strides|long-legged paces
  short_steps: small steps|short steps|shuffling|tiny steps|baby steps|mincing|little paces|inching along|shuffles|short strides
  slowly: slowly|slow|at a slow pace|more slowly|taking their time|at a snail's pace|very slowly|in slow motion|at a crawl|dawdling|slower|gradually|gently|at low speed|bit by bit
  quickly: quickly|fast|briskly|at speed|swiftly|rapidly|faster|at a quick pace|speedily|as fast as possible|at a brisk clip|quick|running|jogging
  stooped: stooped|body bent|hunched|slumped|slouching|bent over|back rounded|shoulders sagging|stooping|hunched over|bent back|shoulders drooping|slouched|bent at the waist|a curved spine|like an old person|torso bent|slumps
  upright: upright|back straight|sitting up straight|standing tall|perfect posture|bolt upright|erect|shoulders back|straight-backed|stiffly|at attention|primly|chest out|a straight spine
  leaning_back: leaning back|leans back|reclining|reclined|sunk into the backrest|tilted back|lolling back|against the cushions|kicked back|settling back|lying back in the seat|resting against the back of the chair|sinks back|torso tipped backward
  leaning_forward: leaning forward|leans forward|leaning in|on the edge of the seat|tilted forward|craning forward|leans closer|torso tipped forward|attentively forward|leaning ahead
  swaying: swaying|sways|rocking|rocking from side to side|swaying to the music|wobbly torso|rocks to and fro|swinging the body|lolling about|sways on the spot
  head_bowed: head bowed|head down|looking down|hanging the head|eyes on the floor|head lowered|chin on the chest|staring at the ground|head drooping|bows her head|head hung low|gaze lowered|looks at his feet|head dropped|face turned down|eyes downcast
  head_high: head high|chin up|head held high|looking up|nose in the air|gazing at the ceiling|head raised|eyes to the sky|head thrown back|staring upward|lifts the chin|face turned up
  looking_around: looking around|looks about|glancing around|searching the room|scanning|looks left and right|peering about|looking for something|glances over a shoulder|eyes darting|taking in the view|turning the head this way and that|on the lookout|shaking the head|curiously
  nodding: nodding|nods|nodding along|bobbing the head|nods in agreement|head bobbing to a beat|nods yes|gives a nod|nodding to the music
  backwards: backwards|backward|moving backward|in reverse|backing away|stepping back|backs up|retreating|walking backwards|steps to the rear|backing off|reversing|back first|backpedalling|takes a few steps back|backs out of the room
  sideways: sideways|side-stepping|sidestepping|steps to the side|crab-walking|laterally|sidling|side steps|edging sideways|side on|stepping aside|shuffles to one side|strafing|like a crab|sidewise steps
  pacing: pacing|pace around|paces|pacing about|pacing up the room|paces the floor|walking to and fro|going back and forth|pacing around|walks up and down|pacing up and down|back and forth|pacing in circles|wearing a path in the carpet|paces around|like a caged animal|walking in circles|treading the same few yards
  on_side: on the side|on the SIDE side|side-lying|side-lie on SIDE|on her SIDE side|on one side|curled up|in the foetal position|rolled onto his side|curled up on the SIDE side|turned onto the SIDE|lies on the SIDE|curled into a ball|a side sleeper|rolls over|facing the wall|on their SIDE flank|on the SIDE shoulder|turns to the SIDE side
  on_back: on the back|on her back|flat on his back|supine|face up|lying flat|stretched out flat|staring at the ceiling from the bed|flat out|belly up|rolls onto the back|laid out on their back

subjects: she|he|they|the character|a person|someone|a man|a woman
determiners: the|his|her|their
asides: in the chair|on the sofa|on the floor|by the door|for a moment|a little|very much|the whole time|at the window|in the corner|as before|hard|softly|all the way|at the table|in the living room|now|tightly|on the bed|at last
places: to the sofa|home|to the door|across the room|in the kitchen|by the window|over to the table|in the bedroom|towards the lamp|for a while|at the end of the day|through the hall|next to the shelf|all evening|again|forward|around

# What no mannerism covers.
unknown: a backflip|doing a cartwheel|juggling|playing the guitar|swimming|flying|climbing a ladder|riding a bicycle|doing push-ups|a handstand|boxing|kicking a ball|throwing a dart|playing the piano|crawling on all fours|kneeling|jumping high|doing yoga|a somersault|brushing teeth|cooking dinner|drinking tea|eating a sandwich|reading a book|writing a letter|typing on a laptop|watching television|knitting|painting a wall|sweeping|ironing a shirt|washing dishes|singing|whistling|sneezing|coughing|blinking|winking|smoking a pipe|taking a photo|tying a shoelace|putting on a coat|wearing a red hat|in a blue dress|on a tuesday|in paris|it is raining|the cat is hungry|a bowl of soup|quantum mechanics|the price of oil|a purple elephant|hello world|lorem ipsum|asdf qwerty|test|caption|xyzzy|the lamp|the sofa|the table|a cup|the box|the door|the kitchen|the bed|a window|morning light|night falls|the phone rings|a knock at the door|remembers the past|thinks of a name|notices the dust|switches it on|opens it|touches it|turns off the light|taps it twice|with the left hand|with the right hand|to the left|on the right|for ten seconds|once more|afterwards|first|finally|face down|on the stomach|upside down|on one leg|doing the splits|spinning round|pirouetting|saluting|bowing to the audience|pointing at it|blowing a kiss|flexing the biceps|doing squats|rowing a boat|skiing|skating|fencing|like a robot|like a zombie|like a chicken|like a dinosaur|shooting an arrow|playing tennis|digging a hole|hammering a nail|driving a car|invisible|on fire|levitating|turning into a frog|teleporting|made of glass|underwater|in zero gravity|a story about winter|tax returns|seven green bottles|the meeting is at noon|une phrase en français|texting|scrolling|snoring|dreaming|humming|talking|listening|smiling faintly|frowning|eyes closed|mouth open|barefoot|in slippers|holding an umbrella|dusting|tidying up|watering the plants|checks the shelf|straightens a picture|breathing|doing nothing
