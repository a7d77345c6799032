# A six-sided castle. Its treasury is in the very middle, far from every way out.
format: 1
kind: house
game: ladro-contro-ladro
name: {it: Rocca dei Corvi, en: Raven Keep}
map: |
  - - - # # # # # 4 # # # # # - - -
   - - # $ . # . . . . # . $ # - - -
  - - # . . . + . . . + . . . # - -
   - 2 . . . . # + # # . . . . 2 - -
  - # . # . . # . . $ # . . # . # -
   # $ . . . # . . . . # . . . . # -
  # # # + # # $ . # . $ # # + # # #
   # . . . . # . . . . # . . . $ # -
  - # . # . . # $ . . # . . # . # -
   - X . . . . # # + # . . . . X - -
  - - # . . . + . . . + . . . # - -
   - - # . $ # . . . . # $ . # - - -
  - - - # # # # # 5 # # # # # - - -
exits: [I1, I13]
patrols:
  red: {loop: [H6, I6, J7, I8, H8, H7], starts: {H6: both}}
  blue: {line: [E6, E3, M3, M6], starts: {F3: forward, L3: backward}}
  green: {line: [E8, E11, M11, M8], starts: {E9: both, M11: backward}}
rooms:
  D4: {it: Cappella, en: Chapel}
  I3: {it: Archivio, en: Archive}
  L5: {it: Sala d’armi, en: Armoury}
  I5: {it: Tesoro, en: Treasury}
  D8: {it: Cucine, en: Kitchens}
  L9: {it: Sala del trono, en: Throne room}
  I11: {it: Cantina, en: Cellar}
