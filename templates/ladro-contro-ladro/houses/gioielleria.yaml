# A jeweller's shop on one sheet. The vault has no window: its only door is in the office.
format: 1
kind: house
game: ladro-contro-ladro
name: {it: Gioielleria Zaffiro, en: The Sapphire Shop}
map: |
  # # 3 # # # # # # # 5 #
   # . . $ # . . $ # . . #
  # $ . . # . . . + . . #
   X . . $ # . . $ # . $ #
  # # # + # # # # # + # #
   X . . . . . . . . . . #
  # . . . # # $ # # . . 4
   # . . . . . . . . . $ #
  # # # # # 5 # # X # # #
exits: [K1, F9]
patrols:
  red: {loop: [D6, I6, J7, I8, D8], starts: {E6: both, H6: backward}}
  blue: {line: [J4, J6, K6, K7, J8], starts: {J4: forward}}
  green: {line: [C4, D5, C6, B6, B7, C7], starts: {C6: backward}}
rooms:
  C3: {it: Laboratorio, en: Workshop}
  G3: {it: Caveau, en: Vault}
  K3: {it: Ufficio, en: Office}
  J8: {it: Negozio, en: Showroom}
