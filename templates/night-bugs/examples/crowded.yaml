# With no free tile beside the hole, a pawn lands on one of the nearest.
format: 1
kind: record
game: night-bugs
tiles: {A1: moon, C3: sky}
position:
  pawns: {B1: mosquito, A2: moth, B2: mosquito}
turns:
  - moths: enter A1 roll 1, hop A1, land C2
expect:
  goals: {moths: 1}
  pawns: {B1: mosquito, A2: moth, B2: mosquito, C2: moth}
