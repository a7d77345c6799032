# Three rolls: each pawn is wounded, and then the mosquito is removed.
format: 1
kind: record
game: night-bugs
tiles: {B2: sky, C2: sky}
position:
  pawns: {B2: moth, C2: mosquito}
turns:
  - moths: attack B2-C2 roll 5 2, attack B2-C2 roll 1 4, attack B2-C2 roll 6 3
expect:
  pawns: {B2: moth wounded}
