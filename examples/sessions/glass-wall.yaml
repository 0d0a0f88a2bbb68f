# The director doesn't know of the glass until the character walks into it, and then finds another seat.
scene: scenes/glass-room.yaml
turns:
  - say: sit on the sofa
    expect: {status: completed, skills: [sit], objects: [chair], says: glass}
  - get up
  - /retry
