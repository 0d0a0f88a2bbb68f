# playact session examples/sessions/evening.yaml
scene: studio
seed: 1
turns:
  - say: switch on the lamp
    expect: {status: completed, skills: [reach], objects: [lamp], exactly: true}
  - say: sit in the armchair
    expect: {skills: [walk, sit], objects: [armchair]}
  - /undo
  - say: tired now, she sinks into the sofa
    expect: {skills: [sit], objects: [sofa], styles: [tired]}
  - say: do a backflip
    expect: {skills: [], says: backflip}
  - say: get up
    expect: {skills: [getup], exactly: true}
