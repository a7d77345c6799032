format: 1
kind: house
game: ladro-contro-ladro
name: {it: Il Villino, en: The Lodge}
map: |
  # # 2 # # # # # # # #
   # . . $ # $ . . . $ #
  # . . . . + . . # . 5
   # $ . . # . . . . $ #
  # # # + # # # # + # #
   # . . . . . . . . . #
  X . . . $ # # # . . #
   # $ . . . . . . . $ #
  # # # # # # # 3 # # #
exits: [K3]
patrols:
  red:
    loop: [D6, I6, I8, D8]
    starts: {G6: both, E8: forward}
  blue:
    loop: [G2, I2, J3, I4, G4]
    starts: {I2: backward, H4: forward}
