# An L-shaped hotel: suites with a single door each, along corridors that a sentinel sees end to end.
format: 1
kind: house
game: ladro-contro-ladro
name: {it: Grand Hotel Riviera, en: Grand Hotel Riviera}
map: |
  # # # # # # 3 # # - - - - - - - - -
   # $ . . # . . . # - - - - - - - - -
  # . . . + . . . # - - - - - - - - -
   # . . $ # . . . 2 - - - - - - - - -
  # # # # # . # . # - - - - - - - - -
   # $ . . # . . . # - - - - - - - - -
  6 . . . + . . . # # # # # # # # # #
   # . . $ # . . . . . . . . . . . . #
  # # # # # . . . . . . . . . . . . X
   # . . $ # . # . # # + # # # + # # #
  3 . . . + . . . # $ . . # $ . . $ #
   # $ . . # . . . # . . $ # . . . . #
  # # # # # # X # # # 6 # # # # 3 # #
exits: [G1, A7, K13]
patrols:
  red: {line: [C3, F3, F7, C7], starts: {D3: forward}}
  blue: {line: [K11, K9, O9, O11], starts: {K11: forward}}
  green: {line: [C11, H11, H9], starts: {D11: forward, H9: backward}}
rooms:
  C3: {it: Suite reale, en: Royal suite}
  C7: {it: Suite nuziale, en: Bridal suite}
  C11: {it: Direzione, en: Manager}
  G9: {it: Hall, en: Lobby}
  K11: {it: Bar, en: Bar}
  O12: {it: Casinò, en: Casino}
