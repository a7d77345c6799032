# Dealt at random with --seed 1
format: 1
kind: setup
game: night-bugs
players: 2
grid: |
  sky    web    sky    ankle  moon   ankle  sky    sky    ufo    sky
  zapper sky    sky    sky    moon   sky    sky    sky    sky    sky
  bulb   bulb   sky    ufo    sky    sky    sky    sun    web    sky
  sky    sky    sky    sky    ufo    sky    sky    sun    moon   sky
  sky    ufo    moon   neon   ankle  sky    sky    sky    sky    sky
  slap   sky    ankle  sky    moon   sun    sun    slap   sky    ankle
