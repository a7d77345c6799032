# A pawn with every neighbour free, some face up and some face down.
format: 1
kind: record
game: night-bugs
tiles: {B2: sky, D4: sky}
position:
  pawns: {C3: moth}
  face_up: [B2, B3]
turns:
  - moths: move C3-D4
expect:
  pawns: {D4: moth}
  face_up: [C3, D4]
