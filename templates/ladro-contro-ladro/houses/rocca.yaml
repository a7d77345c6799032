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
   - 4 . . . . # # + # . . . . 5 - -
  - - # . . . + . . . + . . . # - -
   - - # . $ # . . . . # $ . # - - -
  - - - # # # # # 5 # # # # # - - -
exits: [I1, B10, O10, I13]
patrols:
  red: {line: [M6, M3, H3, H8], starts: {H6: both, L3: forward}}
  blue: {line: [E3, E6, D6, D8, E8, E11], starts: {E9: both}}
  green: {line: [G11, M11, M8], starts: {M11: backward, M9: both}}
rooms:
  D4: {it: Cappella, en: Chapel}
  I3: {it: Archivio, en: Archive}
  L5: {it: Sala d’armi, en: Armoury}
  I5: {it: Tesoro, en: Treasury}
  D8: {it: Cucine, en: Kitchens}
  L9: {it: Sala del trono, en: Throne room}
  I11: {it: Cantina, en: Cellar}
