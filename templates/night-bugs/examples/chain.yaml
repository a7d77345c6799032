# A mosquito lands from one Ankle on another, and takes both.
format: 1
kind: record
game: night-bugs
tiles: {C2: ankle, D3: ankle}
position:
  pawns: {B2: mosquito}
turns:
  - mosquitoes: move B2-C2, land D3, land D2
expect:
  goals: {mosquitoes: 2}
  holes: [C2, D3]
  pawns: {D2: mosquito}
