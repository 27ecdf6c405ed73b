name: cannot_talk
title: Cannot talk now, and names a better time
planted:
  - label: Cannot talk now
    at: introduction
    do: put_off
    say:
      - Sorry, I can't talk now, we're doing the drug round.
      - It's not a good time, I'm afraid.
    then:
      - Try again in an hour.
      - Ring back tomorrow morning.
