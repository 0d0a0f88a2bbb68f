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
    - {skill: sit, object: armchair, caption: settled in, seconds: 5}
tea_break:
  summary: "Taking a calm, leisurely break with a cup of tea."
  style: relaxed
  keyframes:
    - {skill: walk, object: cup, caption: strolling}
    - {skill: carry, object: cup, caption: taking the cup along}
    - {skill: sit, object: chair, caption: at ease, seconds: 4}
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
    - {skill: reach, object: tv, caption: switching it on}
    - {skill: sit, object: sofa, caption: lounging, seconds: 6}
