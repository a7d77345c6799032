# Two mosquitoes drive a moth off an Ankle, and take it a turn later.
format: 1
kind: record
game: night-bugs
tiles: {B2: ankle}
position:
  pawns: {B2: moth, A2: mosquito, C3: mosquito}
turns:
  - mosquitoes: move C3-C2, attack C2-B2 roll 5 3, attack A2-B2 roll 4 1
  - moths: enter A3 roll 1, hop A3
  - mosquitoes: move C2-B2, land C3
expect:
  goals: {mosquitoes: 1}
  pawns: {A2: mosquito, A3: moth, C3: mosquito}
