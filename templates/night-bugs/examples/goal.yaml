# A moth takes a Moon, and lands beside the hole.
format: 1
kind: record
game: night-bugs
tiles: {C2: moon, D3: sky}
position:
  pawns: {B2: moth}
turns:
  - moths: move B2-C2, land D3
expect:
  goals: {moths: 1}
  holes: [C2]
  pawns: {D3: moth}
