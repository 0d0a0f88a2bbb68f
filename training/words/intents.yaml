# Model-written words for each intent, and for none of them, separated by "|". Each phrase is also put in the third person.
# One with {} is said of "it", and of a few of the intent's `things`.
drink:
  things: the cup|the mug|the bottle|the tea|some water|her coffee|the wine|a beer|his milk|the juice
  phrases: >-
    drink {}|sip {}|gulp {}|swig {}|chug {}|slurp {}|drink from {}|sip from {}|take a sip of {}|knock back {}|down {}|
    swallow {}|take a gulp of {}|sup {}|swill {}|nurse {}|drink|sip|gulp|swig|chug|slurp|swallow|take a sip|have a drink|
    quench a thirst|have some tea|have a coffee|have a glass of water|taste the juice|taste the wine|finish the milk|
    finish her tea|take a mouthful of wine|drink deeply|empty the glass in one gulp|bottoms up|hydrate|wet the lips|
    raise the cup to the lips|savour the coffee|enjoy a hot drink|have a nightcap|try the cocktail|get a drink|booze|
    drain the cup to the last drop|take a pull at the bottle|have a cuppa|refresh herself with a soda|toss back a vodka|
    quaff {}|drink up {}|drink some of {}|sip away at {}|have some of {} to drink|lap up {}|suck {} through a straw|
    gulp down {}|drain {}|chug down {}|toss off {}|wet his whistle|tipple|slake her thirst|enjoy a glass of wine|
    enjoy her morning tea|savour a cold beer|have a pint|have a shot of rum|take a nip of brandy|sample the cider|
    swallow some water|rinse her mouth with water|take a tablet with a sip of water|have a beverage|take in fluids|
    partake of the punch|bend the elbow at the bar
eat:
  things: the apple|a sandwich|the cake|some food|her toast|a banana|the cookie|his lunch|the fruit|a pizza
  phrases: >-
    eat {}|consume {}|bite {}|bite into {}|munch {}|devour {}|chew {}|nibble {}|gobble up {}|snack on {}|feed on {}|
    take a bite of {}|feast on {}|peck at {}|eat|consume|bite|munch|devour|chew|nibble|snack|feast|take a bite|
    have a meal|have lunch|have dinner|have a cookie|taste the cake|taste the food|try the cheese|finish the sandwich|
    dig in|tuck in|grab a bite|chow down|gorge on sweets|satisfy his hunger|sink her teeth into the peach|
    have a mouthful of rice|put the food in her mouth|enjoy a pastry|have something to eat|crunch on nuts|
    sample the dessert|pig out|wolf down {}|scarf {}|chew on {}|tuck into {}|eat up {}|bolt down {}|pick at {}|
    graze on {}|dine on {}|finish off {}|demolish {}|relish {}|tear into {}|help herself to {}|munch on {}|
    have {} for lunch|masticate|gorge|graze|nosh|feed himself|lunch|break his fast|clear her plate|fill his belly|
    take a morsel|lick an ice cream|swallow a mouthful of food|make short work of the pie|put away a whole burger
pour:
  things: the water|the tea|some milk|the wine|the bottle|the cup|the coffee|the vase
  phrases: >-
    pour {}|pour out {}|tip out {}|empty {}|empty out {}|spill {}|pour from {}|pour {} into a glass|tip {} into a bowl|
    pour {} down the drain|tip {} upside down|dump {} in the sink|pour|sprinkle|top up|fill a glass from it|fill the mug|
    refill the glass|serve the tea|serve the drinks|water the plant|water the seedlings|dump the contents|tilt to pour|
    turn it over to empty|let the liquid flow out|trickle some syrup|add milk to the coffee|pour a glass|pour him a beer|
    fill up the bowl|dispense the water|top off her cup|douse it with water|drain it into the sink|splash some in|
    tip away {}|tip {} into the pan|splash {} into a cup|trickle {} over the cake|dribble {} on the salad|drain off {}|
    drain {} away|slop {} into the bucket|spill {} on the floor|sprinkle {} on top|add {} to the pot|
    transfer {} to a jug|funnel {} into a flask|shake {} out|tip {} over|let {} stream out|let {} drain away|
    empty {} over the sink|tilt {} until it flows|tip|empty|drip|spill|fill the glasses|irrigate the pot plant|
    dish out the punch|overturn the glass to empty it|invert the jug|measure out a shot|serve a cup of coffee
call:
  things: a friend|her mum|the office|his wife|the police|someone|the dentist
  phrases: >-
    call {}|phone {}|ring {}|telephone {}|dial {}|talk to {} on the phone|give {} a call|take a call from {}|call|phone|
    dial|telephone|answer|make a phone call|make a call|answer the phone|answer it|talk on the phone|hold it to the ear|
    take a call|listen to it|speak to mum|chat on the mobile|pick up a call|check voicemail|listen to the voicemail|
    ring back|wait on hold|argue over the phone|speak into the handset|be on a call|leave a voicemail|dial a number|
    have a chat by phone|join a conference call|order a pizza by phone|answer the ringing cellphone|
    whisper down the phone|ring up {}|get hold of {} by phone|speak to {} on the line|call {} back|give {} a buzz|
    put a call through to {}|return a call from {}|buzz|skype|be on the line|stay on the line|
    wait on the line for an operator|take the receiver|place a call|receive a call|have a word on the mobile|
    natter on the telephone|redial|say hello down the line|contact the helpline
photo:
  things: the room|the view|a friend|the plant|her dinner|the baby
  phrases: >-
    photograph {}|film {}|take a picture of {}|take a photo of {}|snap a picture of {}|shoot a video of {}|video {}|
    get a snapshot of {}|photo|picture|photograph|film|snapshot|selfie|take a picture|take a photo|take pictures|
    take a selfie|snap a photo|shoot a video|record a clip|record a movie|capture an image|use the camera|frame a shot|
    take a shot|click the shutter|point the camera|zoom in and shoot|take a pic|make a vlog|do some photography|
    take a picture with the phone|capture the scene|shoot some photos|line up the perfect shot|snap {}|shoot {}|
    capture {} on film|get a picture of {}|record {} on video|frame {} in the viewfinder|take a snap|photobomb|
    livestream|take a group shot|focus the lens|say cheese and click|document it with photos|get some footage|
    take a portrait
read:
  things: the book|a letter|the paper|a magazine|the report|her diary|the messages|a poem|the textbook
  phrases: >-
    read {}|peruse {}|skim {}|leaf through {}|browse {}|flick through {}|page through {}|read through {}|reread {}|
    proofread {}|read|study|skim|peruse|browse|scroll|text|read a chapter|study the book|study for a test|
    look at the text|check the messages|check email|check the phone|check the notifications|send a text message|
    scroll on the phone|scroll social media|go through the news|go through the documents|look something up|
    read the screen|turn a page|bury her nose in a book|do some reading|follow the recipe|learn his lines|
    review the notes|glance at the headlines|enjoy a good novel|scan the page|look through the catalogue|surf the web|
    consult the guide|cram|flip through {}|scan {}|pore through {}|glance through {}|read out {}|
    look over {} line by line|decipher {}|work through {}|dip in and out of {}|recite from {}|swot up|mug up on history|
    read on|turn over the pages|check the score online|follow the story|memorise the poem|keep up with the headlines
inspect:
  things: >-
    the cup|the vase|the toy|the object|the statue|the phone|the bread|the sugar|a glass of water|the newspaper|
    the camera|the remote|the keys|the beer|the cake|the letter|her mobile|the jug|a plate|the coin
  phrases: >-
    inspect {}|examine {}|scrutinise {}|admire {}|look at {}|look {} over|check {}|appraise {}|investigate {}|observe {}|
    look at {} closely|turn {} over in the hand|check {} for cracks|view {} from all sides|stare at {}|have a look at {}|
    inspect|examine|scrutinise|investigate|observe|appraise|admire|look|have a close look|take a good look|play with it|
    study it closely|search it for defects|analyse it|evaluate the quality|marvel at the detail|regard it thoughtfully|
    see if it is damaged|rotate it to see the back|check it out|look underneath it|consider it carefully|eye it|
    gaze at {}|eyeball {}|survey {}|study {} from every angle|assess {}|vet {}|probe {}|ogle {}|glance over {}|
    turn {} round and round|turn {} about to see it|rotate {} slowly|look {} up and down|give {} a close look|
    give {} a careful check|cast an eye over {}|run his eye over {}|weigh {} up|take stock of {}|check {} over|
    peek at {}|contemplate {}|look into {}|search {} for marks|squint|gaze|survey|check its condition|test it for faults|
    study its design
pass:
  things: >-
    the cup|the book|the phone|the toy|the gift|a drink|the bread|the sugar|a glass of water|the newspaper|the camera|
    the remote|the keys|the beer|the cake|the letter|her mobile|the jug|a plate|the coin
  phrases: >-
    pass {}|hand over {}|offer {}|give {}|hold out {}|hand {} to someone|give {} to a friend|present {}|offer {} to her|
    pass {} to him|give {} away|deliver {}|give {} back|hold {} out|show {} to a friend|pass|offer|give|transfer|share|
    hand over|hold out|present|extend it|hand it across|give me|transfer it to someone|lend it|surrender it|pay with it|
    reach it out to them|bestow it on her|pass it on|let someone else have it|hand him the cup|share it with a guest|
    hand {} over|hand {} to her father|pass {} round|pass {} over|tender {}|give {} up|turn {} over to the police|
    lend {} to him|slip {} to her|offer up {}|serve {} to a guest|award {} to the champion|yield {}|cough up {}|
    extend {} to him|bring {} to her brother|tender|donate|gift it|relinquish it|part with it|distribute them|
    hand out the leaflets
offhand:
  things: >-
    the cup|the book|the phone|the toy|the bread|the sugar|a glass of water|the newspaper|the camera|the remote|the keys|
    the beer|the cake|the letter|her mobile|the jug|a plate|the coin
  phrases: >-
    move {} to the other hand|shift {} to the right hand|switch {} to the left hand|take {} in the other hand|
    swap {} between the hands|pass {} to her other hand|put {} in her other hand|transfer {} from one hand to the other|
    change {} from right to left|offhand|change hands|switch hands|swap hands|exchange hands|from one hand to the other|
    exchange between the hands|use the other hand|hand to hand|change grip|shift it across to the empty hand|
    take it in the left hand|go over to the opposite hand|free one hand|switch sides|left hand to right hand|
    pass {} between her hands|pass {} from the left hand to the right|switch {} from one hand to the other|
    hand {} to her own other hand|toss {} from hand to hand|shuffle {} between both hands|move {} from hand to hand|
    take {} with the free hand|give the right hand a rest|rest one arm by using the other|switch grip|
    swap to the off hand
lift:
  things: >-
    the cup|the trophy|the book|the toy|the glass|the bottle|the bread|the sugar|a glass of water|the newspaper|
    the camera|the remote|the keys|the beer|the cake|the letter|her mobile|the jug|a plate|the coin
  phrases: >-
    lift {}|raise {}|hoist {}|elevate {}|hold {} up|hold {} high|lift {} up|hold {} aloft|raise {} overhead|
    hold {} above the head|lift {} to the light|put {} up in the air|hold up {}|lift|raise|hoist|elevate|uplift|
    hold aloft|raise a toast|make a toast|cheers|toast the happy couple|drink a toast with a raised arm|
    flourish it on high|raise it in victory|boost it upwards|swing it up high|show it off above the crowd|
    raise it to the sky|heft it|raise {} into the air|push {} up high|wave {} overhead|lift {} into the air|heave {} up|
    hike {} up|bear {} aloft|stick {} up in the air|display {} on high|hold {} over her head|upraise|
    salute with the glass|parade it overhead
switch_on:
  things: the lamp|the light|the television|the phone|the computer|the fan|the music
  phrases: >-
    switch on {}|turn on {}|switch off {}|turn off {}|turn {} on|switch {} off|power up {}|activate {}|start {}|
    shut down {}|flick on {}|put {} on|switch on|turn on|switch off|turn off|power up|power down|activate|toggle|
    press the button|push the button|flick the switch|boot it|light it|light the lamp|unlock the phone|put the light out|
    restart it|enable it|disable it|hit the switch|click it on|dim the lights|set it going|silence the alarm|
    cut the power|start up {}|power off {}|boot up {}|shut off {}|fire up {}|put {} off|flip {} on|get {} going|mute {}|
    stop {}|reset {}|press start|press pause|press the power key|push start on the microwave|hit stop|put the heating on|
    put the oven on|put some music on|bring it out of standby|put it to sleep|operate the remote|change the channel|
    turn up the volume|light up the display|plug it in and start it|ignite the stove
knock:
  things: the door|the table|the wall|the window|the cupboard|the counter
  phrases: >-
    knock on {}|rap on {}|tap on {}|bang on {}|pound on {}|drum on {}|thump {}|hammer on {}|beat on {}|knock at {}|
    tap {}|knock|rap|tap|bang|pound|thump|strike|hit it|knock three times|knock twice|knock gently|give a knock|
    bang a fist on it|strike it with the knuckles|give it a couple of taps|knock to be let in|rap sharply|touch wood|
    thud on {}|batter {}|tap at {}|bang at {}|knuckle {}|slap {}|whack {}|rattle on {}|drum her fingers on {}|
    sound {} with a knuckle|bang bang|clunk|thwack|bash|thud|tap out a rhythm|give a rap|ask to come in by knocking
wipe:
  things: >-
    the table|the counter|the screen|the cup|the mirror|the vase|the desk|the bread|the sugar|a glass of water|
    the newspaper|the camera|the remote|the keys|the beer|the cake|the letter|her mobile|the jug|a plate|the coin
  phrases: >-
    wipe {}|clean {}|polish {}|dust {}|rub {}|scrub {}|wipe down {}|dry {}|wash {}|shine {}|buff {}|wipe {} clean|
    give {} a wipe|rub {} with a rag|wipe|clean|polish|dust|rub|scrub|buff|wash|mop up|stroke|brush off the dust|
    wipe up the mess|clean off the marks|remove the grime|disinfect the surface|get the smudges off|sweep the crumbs off|
    do the dusting|make it gleam|dab at the stain|go over it with a duster|rinse and dry it|sanitise it|wipe off {}|
    wipe over {}|rub down {}|sponge {}|mop {}|burnish {}|rinse {}|brush {} down|dust off {}|dry {} with a towel|wax {}|
    cleanse {}|disinfect {}|degrease {}|scrub {} hard|rub the dirt off {}|cleanse|burnish|blot the spill|
    scrape off the dirt|soap it down|get it spotless|spruce it up with a cloth|erase the marks
none:
  things: >-
    the cup|the book|the apple|the phone|the bread|the sugar|a glass of water|the newspaper|the camera|the remote|
    the keys|the beer|the cake|the letter|her mobile|the jug|a plate|the coin
  phrases: >-
    throw {}|toss {}|juggle {}|kick {}|smash {}|break {}|cut {}|slice {}|chop {}|stir {}|shake {}|squeeze {}|open {}|
    close {}|unscrew {}|paint {}|burn {}|hide {}|repair {}|fold {}|tear {}|peel {}|smell {}|kiss {}|hug {}|roll {}|
    spin {}|catch {}|drop {}|wrap {}|weigh {}|sell {}|bend {}|cook {}|steal {}|sit on {}|write on {}|
    fling {} out of the window|balance {} on the head|put {} in the fridge|take {} apart|stamp on {}|throw|juggle|kick|
    smash|cut|chop|stir|shake|squeeze|open|close|write|draw|paint|wear|sing|cook|bake|fry|boil|hide|bury|repair|assemble|
    saw|drill|screw|sew|knit|fold|tear|peel|blow|smell|bounce|roll|spin|catch|drop|fly|ride|drive|swim|dance|sleep|run|
    jump|sell|buy|plant|dig|shave|stamp|measure|weigh|wrap|tie|levitate|teleport|explode|melt|freeze|mix|knead|pack|type|
    sketch|glue|carve|put on a coat|brush the teeth|comb the hair|play the guitar|play the piano|play cards|shoot a gun|
    swing a bat|mow the lawn|walk the dog|make the bed|fix the engine|build a tower|solve a puzzle|do a backflip|do yoga|
    apply lipstick|smoke a cigar|blow a whistle|hang a picture|nail it to the wall|pump up a tyre|mash the potatoes|
    stack the chairs|lock the door|zip up a jacket|write a letter|thread a needle|pull it apart|push it over|
    a purple elephant|hello world|asdf|xyz|tuesday|the weather|mathematics|democracy|a red car|seven|last summer|
    the ocean|happiness|lorem ipsum|a tall building|history|the moon|blah blah|nothing|yes|football|a wooden spoon|
    glue {}|dye {}|decorate {}|dismantle {}|melt {}|freeze {}|microwave {}|bury {}|unpack {}|label {}|stack {}|lose {}|
    buy {}|lick {}|set fire to the curtains|mince the garlic|peel the potatoes|whisk the cream|butter the toast|
    boil the eggs|gift-wrap a parcel|tear open the envelope|set the table|fluff the pillows|sweep the floor|
    vacuum the rug|feed the cat
