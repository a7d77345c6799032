# A moth finds an Ankle and sits on it, out of the mosquito's reach.
format: 1
kind: record
game: night-bugs
tiles: {C2: ankle}
position:
  pawns: {B3: moth, D3: mosquito}
turns:
  - moths: move B3-C2
expect:
  goals: {moths: 0, mosquitoes: 0}
  pawns: {C2: moth, D3: mosquito}
