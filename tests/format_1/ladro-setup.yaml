# Dealt at random with --seed 1
format: 1
kind: setup
game: ladro-contro-ladro
house: "house.yaml"
loot: {B2: 3, F2: 3, J2: 5, B4: 2, J4: 2, B8: 0, E8: 0, J8: trap}
closed_locks: [B2, B4, J4, E8]
locked_doors: [C5, I5]
sentinels: {F3: forward, H4: backward, J7: backward}
thief: K3
