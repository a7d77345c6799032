# A new pawn hops over a pawn and a hole, and stops short of its roll.
format: 1
kind: record
game: night-bugs
tiles: {A1: sky, C2: ankle, E3: sky}
position:
  pawns: {B2: mosquito}
  holes: [C2]
turns:
  - moths: enter A2 roll 5, hop D3
expect:
  pawns: {B2: mosquito, D3: moth}
  face_down: [A2]
