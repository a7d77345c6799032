# Night Bugs. The pieces, the rulebooks, the checks and the playtests all read
# their numbers from this file. After a change, run `pnp check` on this folder.
# In italiano: ogni valore è spiegato nel manuale di pnp, in docs/play/italiano.md.
format: 1
title: Night Bugs
credits:
  it: Un gioco di Luomoludico, apparso sulla copertina della rivista CRACK n. 4
  en: A game by Luomoludico, first printed on the cover of CRACK magazine no. 4
languages: [it, en]
rules: night-bugs

values:
  # The author's numbers. Changing one makes a variant, and `pnp check` says so.
  rows: 6               # rows x columns must equal the number of tiles below
  columns: 10
  goals_to_win: 4       # Moons for the moths, Ankles for the mosquitoes
  pawns_per_team: 6     # even, so that two partners can share them
  web_deadly_up_to: 3   # on a Web, this roll or less means the spider is home
  min_age: 6
  minutes_min: 30
  minutes_max: 60

  # This edition's choices.
  die_sides: 6
  turn_limit: 300       # a simulated game stops after this many turns
  seconds_per_turn: 30  # a guess, for the rulebook's estimate of the playing time
  tile_size: 40 mm      # the art and the lettering scale with the piece
  pawn_size: 25 mm
  piece_thickness: 1 mm # of a finished tile; the box is made to measure

# The words on the box.
texts:
  blurb:
    it: Le falene cercano la Luna, le zanzare una caviglia. Ma la notte è piena di insidie!
    en: Moths seek the Moon, mosquitoes an ankle. But the night is full of traps!
  players: {it: 2 o 4 giocatori, en: 2 or 4 players}
  years: {it: anni, en: years}

components:
  tiles:
    name: {it: Caselle, en: Tiles}
    shape: square
    size: values.tile_size
    front: tile.svg
    back: tile-back.svg
    hidden: true        # played face down, so every back must be the same
    # The rules know a tile by its id, which also picks its picture, art/ID.svg.
    # The author gives the number of Moons and Ankles. The other counts are this
    # edition's: change them freely, as long as the tiles still fill the grid.
    # A kind of your own needs an `effect` (none, goal, wound, remove, web, peek or
    # turn-back) and, if it touches only the moth or the mosquito, a `team`:
    #   - {id: bat, count: 2, effect: remove, team: moth, name: {it: Pipistrello, en: Bat}}
    items:
      - {id: moon,   count: 5,  name: {it: Luna, en: Moon}}
      - {id: ankle,  count: 5,  name: {it: Caviglia, en: Ankle}}
      - {id: sky,    count: 34, name: {it: Cielo, en: Sky}}
      - {id: ufo,    count: 4,  name: {it: Cielo con UFO, en: UFO}}
      - {id: sun,    count: 4,  name: {it: Sole, en: Sun}}
      - {id: bulb,   count: 2,  name: {it: Lampadina, en: Bulb}}
      - {id: slap,   count: 2,  name: {it: Manata, en: Slap}}
      - {id: neon,   count: 1,  name: {it: Neon, en: Neon}}
      - {id: zapper, count: 1,  name: {it: Friggi-insetti, en: Zapper}}
      - {id: web,    count: 2,  name: {it: Ragnatela, en: Web}}

  pawns:
    name: {it: Pedine, en: Pawns}
    shape: circle
    size: values.pawn_size
    front: pawn-full.svg  # full life, in colour
    back: pawn-half.svg   # half life, on black
    items:
      - {id: moth,     count: values.pawns_per_team, name: {it: Falena, en: Moth}}
      - {id: mosquito, count: values.pawns_per_team, name: {it: Zanzara, en: Mosquito}}

# These go in a PDF of their own, to print on card.
folded:
  box:
    name: {it: Scatola, en: Box}
    kind: two-part-box
    holds: [tiles, pawns, die]
    thickness: values.piece_thickness
    art: folded/wall.svg
    panels:
      top: folded/top.svg
      bottom: folded/bottom.svg

  die:
    name: {it: Dado, en: Die}
    kind: die
    size: 20 mm
    art: folded/die.svg
