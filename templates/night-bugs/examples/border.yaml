# A hole in the border can't be named, but a hop may pass over it.
format: 1
kind: record
game: night-bugs
tiles: {C1: moon, D2: sky}
position:
  holes: [C1]
turns:
  - mosquitoes: enter B1 roll 3, hop D1
expect:
  pawns: {D1: mosquito}
