# An enemy and a hole each take away one of a pawn's steps.
format: 1
kind: record
game: night-bugs
tiles: {B2: sky, B4: moon, D4: sky}
position:
  pawns: {C3: mosquito, D3: moth}
  holes: [B4]
turns:
  - mosquitoes: move C3-C2
expect:
  pawns: {C2: mosquito, D3: moth}
