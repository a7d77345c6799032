# The spider is out: the mosquito sits out one turn, and then flies on.
format: 1
kind: record
game: night-bugs
tiles: {B2: web}
position:
  pawns: {A2: mosquito, A3: mosquito, D3: moth}
turns:
  - mosquitoes: move A2-B2 roll 6
  - moths: move D3-D2
  - mosquitoes: move A3-B3
  - moths: move D2-D3
  - mosquitoes: move B2-C2
expect:
  pawns: {C2: mosquito, B3: mosquito, D3: moth}
