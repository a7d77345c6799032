# A jeweller's shop on one sheet. The vault has no window: its only door is in the office.
format: 1
kind: house
game: ladro-contro-ladro
name: {it: Gioielleria Zaffiro, en: The Sapphire Shop}
map: |
  # # 2 # # # # # # # 4 #
   # . . $ # $ . $ # . . #
  # $ . . # . . . + . . #
   # . . . # $ . . # . $ #
  # # # + # # # # # + # #
   X . . . . . . . . . . #
  # . . . # # $ # # . . 3
   # $ . . . . . . . . $ #
  # # # # # 5 # # # # # #
exits: [K1, F9]
patrols:
  red: {loop: [D6, I6, J7, I8, D8], starts: {E6: both, H6: backward}}
  blue: {line: [F3, J3, J4, K3], starts: {H3: backward}}
  green: {line: [B2, C2, C4, D5, C6, C7], starts: {C4: forward}}
rooms:
  C3: {it: Laboratorio, en: Workshop}
  G3: {it: Caveau, en: Vault}
  K3: {it: Ufficio, en: Office}
  J8: {it: Negozio, en: Showroom}
