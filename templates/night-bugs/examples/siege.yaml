# Two mosquitoes drive a moth off an Ankle, and take it a turn later.
format: 1
kind: record
game: night-bugs
tiles: {B1: ankle}
position:
  pawns: {B1: moth, A1: mosquito, C2: mosquito}
turns:
  - mosquitoes: move C2-C1, attack C1-B1 roll 5 3, attack A1-B1 roll 4 1
  - moths: enter A2 roll 1, hop A2
  - mosquitoes: move C1-B1, land C2
expect:
  goals: {mosquitoes: 1}
  pawns: {A1: mosquito, A2: moth, C2: mosquito}
