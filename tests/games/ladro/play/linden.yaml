# The scenarios' own copy of a house, so that tuning the bundled ones never moves them.
format: 1
kind: house
game: ladro-contro-ladro
name: Linden
map: |
  # # # # 3 # # # # # # # # 2 # # #
   # . . . . # $ . . . $ # . . . $ #
  # . . . . # . . # # . # . . # . #
   # $ . . . + . . . . . # $ . . . #
  # # # + # # # # + # # # # + # # #
   # . . . . . . . . . . . . . . . #
  X . . . # # # # . # # # # . . . X
   # . . . . . . . . . . . . . . . #
  # # # + # # # # + # # # # + # # #
   # . . . $ # . . . . . + . . . $ #
  # . # . . # . . . . . # . . # . #
   # . . . $ # $ . . . $ # . . . . #
  # 1 # # # # # # 5 # # # # 2 # # #
exits: [E1, I13]
patrols:
  red: {loop: [D6, D4, I4, I6], starts: {F6: both, H4: forward}}
  blue: {loop: [I8, I10, N10, N8], starts: {L8: both}}
  green: {line: [N3, N6, J6], starts: {N6: forward}}
  gold: {line: [D11, D8, H8], starts: {D8: forward}}
