# Equal rolls remove both pawns, even at full life.
format: 1
kind: record
game: night-bugs
tiles: {B2: sky, C2: sky}
position:
  pawns: {B2: moth, C2: mosquito}
turns:
  - moths: attack B2-C2 roll 4 4
expect:
  pawns: {}
