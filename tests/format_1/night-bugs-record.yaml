# The first turns of a game: a Bulb, an Ankle, a Moon and a scuffle.
format: 1
kind: record
game: night-bugs
tiles: {A1: sky, B1: bulb, C3: ankle, C1: moon, D3: sky}
turns:
  - moths: enter A1 roll 2, hop B1
  - mosquitoes: enter A3 roll 3, hop C3, land D2
  - moths: move B1-C1, land C2, attack C2-D2 roll 4 2
expect:
  goals: {moths: 1, mosquitoes: 1}
  holes: [C1, C3]
  pawns: {C2: moth wounded, D2: mosquito wounded}
