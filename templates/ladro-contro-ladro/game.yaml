# Ladro contro Ladro. The pieces, the rulebooks, the checks and the playtests all
# read their numbers from this file. After a change, run `pnp check` on this folder.
# In italiano: ogni valore è spiegato nel manuale di pnp, in docs/play/italiano.md.
#
# The palette, shared by the pieces and the floor plans:
#   cream  #f6ecd4   paper            sand    #e4d2a8   its shade
#   ink    #1e1b22   lines and masks  night   #27324f   skies and uniforms
#   brass  #e2ac3a   metal and light  bronze  #a8741f   its shade, and wood
#   red    #dd4a2c   the Fox          teal    #146c78   the Cat
#   skin   #f3c69d                    slate   #8792ab   steel and moonlit stone
#   glow   #f7d77e   lamplight        dusk    #3d4a70   the lighter night
#   plum   #6b3f8c   the Owl          moss    #4f7a28   the Hare
format: 1
title: {it: Ladro contro Ladro, en: Thief against Thief}
credits:
  it: Da una bozza italiana non firmata
  en: From an unsigned Italian draft
languages: [it, en]
rules: ladro-contro-ladro

# An emblem picks its pictures in art/: emblem-EMBLEM.svg, thief-EMBLEM.svg,
# thief-standing-EMBLEM.svg and thief-standing-EMBLEM-back.svg.
# Keep the quotes round a colour, or YAML reads it as a comment.
players:
  - {id: fox, name: {it: La Volpe, en: The Fox}, colour: "#dd4a2c", emblem: fox}
  - {id: cat, name: {it: La Gatta, en: The Cat}, colour: "#146c78", emblem: cat}
  - {id: owl, name: {it: Il Gufo, en: The Owl}, colour: "#6b3f8c", emblem: owl}
  - {id: hare, name: {it: La Lepre, en: The Hare}, colour: "#4f7a28", emblem: hare}
player_count: values.player_count

# Costs are in action points (AP). A noise of n is heard up to n cells away.
values:
  # The author's numbers. Changing one makes a variant of the game.
  action_points: 10   # a thief's AP at the start of each turn
  loot_total: 15      # the loot hidden in a house adds up to exactly this
  loot_to_win: 10
  walk_cost: 1        # for one cell
  sneak_cost: 3       # for one cell
  sneak_noise: 1
  try_cost: 1         # opening an unlocked door; we also use it for trying a lock
  try_noise: 1
  force_cost: 3       # a closed lock or a locked door
  force_noise: 3
  trap_noise: 5       # the trap also takes all the AP that are left
  dash_cost: 1        # fleeing from an alarm...
  dash_cells: 3       # ...up to this many cells at a time
  dash_noise: 5
  chase_cells: 4      # an alarmed sentinel's move

  # This edition's rulings, where the draft is silent or undecided.
  player_count: 2     # the first of `players`; each burgles the next
  walk_noise: 3       # between sneaking and running
  # Against one sentinel:
  #   fists     each hides AP tokens; the higher wins, but 1 beats the highest
  #   stamina   the owner guesses the thief's fist; each unspent AP gives him one more choice
  #   distance  no fists: the nearer an exit, the better for the thief
  fight: fists
  fight_tokens: 3     # fists and stamina: each player hides from 1 to this many AP tokens
  escape_cells: 3     # distance: he gets away this near an exit, and drops his loot twice as far
  bail: 0             # the AP that being caught empty-handed costs him, in his next turn
  loot_outside: safe  # or `carried`: he takes it back in with him, and can still lose it
  empty_house: all-steps  # or `one-step`: while he is outside, sentinels make no extra steps
  dawn_round: 15      # dawn comes after this round; the track redraws itself
  extra_turns: 3      # after dawn, only to get out
  cell_size: 20       # mm across a cell's flats; tokens are 2 mm smaller
  piece_thickness: 1  # mm, of a finished token; `pnp check` says if the box is too small

# Choose one with `--variant`. They are all this edition's, and keep the author's numbers.
variants:
  first-game:
    name: {it: Prima partita, en: First game}
    about:
      it: Le stesse regole in una notte più corta, per imparare. Quasi sempre vince chi ha più bottino all’alba.
      en: The same rules on a shorter night, for learning. It nearly always goes to whoever has more loot at dawn.
    values: {dawn_round: 7}
  high-stakes:
    name: {it: Posta alta, en: High stakes}
    about:
      it: Il bottino rientra in casa con te, e negli scontri conta quanto è vicina un’uscita. Farsi prendere a mani vuote costa, e in una casa vuota la ronda è breve.
      en: Your loot goes back in with you, and a fight turns on how near an exit is. Being caught empty-handed costs, and an empty house gets a short patrol.
    values: {fight: distance, escape_cells: 5, bail: 3, loot_outside: carried, empty_house: one-step}
  three-players:
    name: {it: In tre, en: Three players}
    about:
      it: Arriva il Gufo, con i suoi pezzi. Ognuno svaligia il vicino di sinistra.
      en: The Owl joins in, with pieces of his own. Each player burgles the neighbour on the left.
    values: {player_count: 3}
  four-players:
    name: {it: In quattro, en: Four players}
    about:
      it: Come in tre, e arriva anche la Lepre.
      en: As for three, and the Hare comes too.
    values: {player_count: 4}

# The words on the pieces, the mats, the dawn track and the box.
texts:
  ap: {it: PA, en: AP}
  action_points: {it: Punti Azione, en: Action points}
  carried: {it: Nel sacco, en: Carried}
  safe: {it: Al sicuro, en: Safe}
  to_win: {it: per vincere, en: to win}
  noise: {it: Rumore, en: Noise}
  walk: {it: Camminare, en: Walk}
  sneak: {it: Passo furtivo, en: Sneak}
  try: {it: Provare, en: Try to open}
  force: {it: Forzare, en: Force}
  trap: {it: Trappola, en: Trap}
  dash: {it: Scatto, en: Dash}
  cells: {it: caselle, en: cells}
  all: {it: tutti, en: all}
  until_dawn: {it: Prima dell’alba, en: Before dawn}
  get_out: {it: "Dopo l’alba si può solo uscire", en: "After dawn, just get out"}
  no_peeking: {it: Vietato sbirciare, en: No peeking}
  blurb:
    it: Nascondi il tuo bottino, poi va’ a rubare quello del vicino. E torna a casa prima dell’alba.
    en: Hide your loot, then go and steal your neighbour’s. And be home before dawn.
  players: {it: giocatori, en: players}

# With `per_player`, a component is printed once for each player, and its counts
# are for one player. The rules know a piece by its id. With `shared_cuts` the
# tokens touch on the sheet, and one straight cut serves those on both its sides.
components:
  thieves:
    name: {it: Ladri, en: Thieves}
    per_player: true
    shape: hex
    shared_cuts: true
    size: values.cell_size - 2 mm
    front: thief.svg
    back: thief.svg
    items:
      - {id: thief, name: {it: Ladro, en: Thief}}

  sentinels:
    name: {it: Sentinelle, en: Sentinels}
    per_player: true
    shape: hex
    shared_cuts: true
    size: values.cell_size - 2 mm
    front: sentinel.svg   # calm
    back: sentinel.svg    # alarmed
    items:
      - {id: sentinel, count: 3, name: {it: Sentinella, en: Sentinel}}

  action_points:
    name: {it: Punti Azione, en: Action points}
    per_player: true
    shape: hex
    shared_cuts: true
    size: values.cell_size - 2 mm
    front: action-point.svg
    back: action-point.svg
    items:
      - {id: ap, count: values.action_points, name: {it: Punto Azione, en: Action point}}

  loot:
    name: {it: Bottino, en: Loot}
    per_player: true
    shape: hex
    shared_cuts: true
    size: values.cell_size - 2 mm
    front: loot.svg
    back: loot-back.svg
    hidden: true          # played face down, so every back must be the same
    # `compulsory` is how many of the token every setup must use. `picture` is a
    # file in art/. The number of zeros is this edition's: enough for 12 loot cells.
    items:
      - {id: loot-5, count: 1, worth: 5, compulsory: 1, picture: diamond, name: {it: Bottino 5, en: Loot 5}}
      - {id: loot-3, count: 3, worth: 3, compulsory: 2, picture: crown, name: {it: Bottino 3, en: Loot 3}}
      - {id: loot-2, count: 2, worth: 2, picture: pearls, name: {it: Bottino 2, en: Loot 2}}
      - {id: loot-1, count: 4, worth: 1, picture: candlestick, name: {it: Bottino 1, en: Loot 1}}
      - {id: loot-0, count: 6, worth: 0, picture: sock, name: {it: Bottino 0, en: Loot 0}}
      - {id: trap, count: 1, compulsory: 1, picture: trap, name: {it: Trappola, en: Trap}}

  locks:
    name: {it: Lucchetti, en: Locks}
    per_player: true
    shape: hex
    shared_cuts: true
    size: values.cell_size - 2 mm
    front: lock.svg
    back: lock-back.svg
    hidden: true
    # Every closed lock is used. The number of open ones is this edition's.
    items:
      - {id: closed, count: 4, name: {it: Lucchetto chiuso, en: Closed lock}}
      - {id: open, count: 8, name: {it: Lucchetto aperto, en: Open lock}}

  doors:
    name: {it: Porte, en: Doors}
    per_player: true
    shape: hex
    shared_cuts: true
    size: values.cell_size - 2 mm
    front: door.svg
    back: door-back.svg
    hidden: true
    # Every locked door is used. The number of unlocked ones is this edition's.
    items:
      - {id: locked, count: 2, name: {it: Porta chiusa a chiave, en: Locked door}}
      - {id: unlocked, count: 8, name: {it: Porta senza chiave, en: Unlocked door}}

  # The rest are this edition's aids. The draft has none of them.
  entry_markers:
    name: {it: Segnalini d’accesso, en: Entry markers}
    per_player: true
    shape: hex
    shared_cuts: true
    size: values.cell_size - 2 mm
    front: entry-marker.svg
    back: entry-marker.svg
    items:
      - {id: entry-marker, name: {it: Segnalino d’accesso, en: Entry marker}}

  dawn_marker:
    name: {it: Segnalino dell’alba, en: Dawn marker}
    shape: hex
    shared_cuts: true
    size: values.cell_size - 2 mm
    front: dawn-marker.svg  # the moon
    back: dawn-marker.svg   # the sun, for the extra turns
    items:
      - {id: dawn-marker, name: {it: Segnalino dell’alba, en: Dawn marker}}

  # Two mats and the track fill one sheet of A4 or Letter.
  mats:
    name: {it: Schede dei giocatori, en: Player mats}
    per_player: true
    size: 180 x 80 mm
    front: mat.svg
    items:
      - {id: mat, name: {it: Scheda del giocatore, en: Player mat}}

  dawn_track:
    name: {it: Tracciato dell’alba, en: Dawn track}
    size: 180 x 80 mm  # It holds 36 spaces as large as the marker; any more are drawn smaller.
    front: dawn-track.svg
    items:
      - {id: dawn-track, name: {it: Tracciato dell’alba, en: Dawn track}}

# These go in a PDF of their own, to print on card.
folded:
  box:
    name: {it: Astuccio, en: Box}
    kind: tuck-box
    # Roomy, so that the tokens can be tipped in loose. More players make it taller, not
    # deeper, which keeps it on one sheet.
    size: 30 + values.cell_size * 3 x 5 + values.cell_size * 2.5 + values.player_count * 10 x 24 mm
    holds: [thieves, sentinels, action_points, loot, locks, doors, entry_markers, dawn_marker, standing_thieves]
    thickness: values.piece_thickness
    art: folded/side.svg
    panels:
      front: folded/front.svg
      back: folded/back.svg

  # To use in place of the flat thieves. The base just fits in a cell.
  standing_thieves:
    name: {it: Ladri in piedi, en: Standing thieves}
    kind: standee
    per_player: true
    size: values.cell_size * 0.85 x values.cell_size * 1.7 x values.cell_size * 0.6
    art: folded/thief.svg

  # To hide behind while choosing the loot, the locks and the doors.
  screens:
    name: {it: Paraventi, en: Screens}
    kind: screen
    per_player: true
    size: 140 x 85 x 52 mm
    art: folded/screen.svg
