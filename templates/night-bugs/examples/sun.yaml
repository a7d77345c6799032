# The Sun turns back every tile that has no pawn on it.
format: 1
kind: record
game: night-bugs
tiles: {B2: moon, D2: ankle, C3: sun}
position:
  pawns: {B3: mosquito, D2: moth}
  face_up: [B2, C2, D3]
turns:
  - mosquitoes: move B3-C3
expect:
  face_up: [C3, D2]
  face_down: [B2, C2, B3, D3]
