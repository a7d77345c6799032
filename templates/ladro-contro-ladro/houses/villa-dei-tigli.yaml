# A family villa: six rooms off a long hall, with a screen of walls down its middle.
format: 1
kind: house
game: ladro-contro-ladro
name: {it: Villa dei Tigli, en: Linden House}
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
rooms:
  C3: {it: Biblioteca, en: Library}
  I2: {it: Salotto, en: Drawing room}
  O4: {it: Studio, en: Study}
  I7: {it: Atrio, en: Hall}
  C10: {it: Cucina, en: Kitchen}
  I11: {it: Sala da pranzo, en: Dining room}
  N12: {it: Veranda, en: Sun room}
