name: vague_at_first
title: Gives a plain answer only when asked again
leans: yes
planted:
  - label: Gives an unclear reply
    do: evade
    say:
      - Well, it's been one of those weeks.
      - Sorry, the line's breaking up.
