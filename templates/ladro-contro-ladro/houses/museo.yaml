# A ring of galleries round a courtyard, whose windows make a short cut from wing to wing.
format: 1
kind: house
game: ladro-contro-ladro
name: {it: Museo del Chiostro, en: The Cloister Museum}
map: |
  # # 3 # # # # # # # # # # # # # #
   # . . . $ # $ . . . . $ # . . $ #
  # . . . . . + . . # . . + . . . 3
   # $ . . . # . . . . . . # . . . #
  # # # + # # # # 4 # # # # # + # #
   # . . . # - - - - - - - # . . . #
  X . # . # - - - - - - - # $ . . X
   # $ . . # - - - - - - - # . . . #
  # # # + # # # # 5 # # # # # + # #
   # . . . # . . . . . . . # . . $ #
  3 . . . + . . # # # # . + . . . #
   # . . $ # . . . $ . . . # $ . . #
  # # # # # # # # # # # # # # # 3 #
exits: [I5, I9]
patrols:
  red: {loop: [H2, K2, K4, H4], starts: {H3: forward, K3: backward}}
  blue: {line: [F12, F10, L10, L12], starts: {K10: forward}}
  green: {line: [D3, D11], starts: {D7: both}}
  gold: {line: [O3, O11], starts: {O7: both}}
rooms:
  C3: {it: Egizi, en: Egypt}
  I3: {it: Pinacoteca, en: Old masters}
  O3: {it: Monete, en: Coins}
  C6: {it: Ingresso, en: Foyer}
  O8: {it: Armeria, en: Armoury}
  C11: {it: Arazzi, en: Tapestries}
  I10: {it: Statue, en: Statues}
  O11: {it: Fossili, en: Fossils}
