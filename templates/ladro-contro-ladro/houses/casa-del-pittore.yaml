# A tall, narrow house on one sheet. Every room is a few steps from the landing, and noise carries.
format: 1
kind: house
game: ladro-contro-ladro
name: {it: Casa del Pittore, en: The Painter’s House}
map: |
  # # 5 # # # # # #
   # . . $ # $ . $ #
  # $ . . + . . . 5
   X . . . # . . . #
  # # + # # # # + #
   # . . . . . . . #
  X . . # # # # . #
   # . . . . . . . #
  # # # # # + # # #
   # $ $ # . . . $ #
  X . . + . . . . #
   # $ . # $ . . $ #
  # # 4 # # # 5 # #
exits: [I3, G13]
patrols:
  red: {loop: [C6, G6, H7, G8, C8], starts: {E6: both, E8: both}}
  blue: {line: [C4, C3, G3], starts: {F3: backward}}
  green: {line: [C11, F11, F9], starts: {F10: forward}}
rooms:
  C3: {it: Atelier, en: Studio}
  G3: {it: Quadreria, en: Gallery}
  E8: {it: Pianerottolo, en: Landing}
  C11: {it: Dispensa, en: Larder}
  G11: {it: Salotto, en: Parlour}
