# From a UFO, a moth looks under one tile and then steps onto another.
format: 1
kind: record
game: night-bugs
tiles: {B2: sky, C2: ufo, D3: sky}
position:
  pawns: {C2: moth peek}
turns:
  - moths: peek C2-D3, move C2-B3
expect:
  pawns: {B3: moth}
  face_down: [D3]
