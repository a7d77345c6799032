format: 1
kind: game
title: {en: Frozen, it: Gelato}
credits: Kept as it was saved
languages: [en, it]
values: {cell: 20, hand: 2}
texts: {hello: {en: Hello, it: Ciao}}
labels: {front: {en: face, it: faccia}}
players:
  - {id: red, colour: "#c00"}
  - {id: blue, colour: "#00c"}
components:
  cards:
    name: {en: Cards, it: Carte}
    size: poker
    corner: 3 mm
    bleed: 0
    cut_line: true
    hidden: true
    front: card.svg
    back: back.svg
    table: {file: cards.csv, count: printed, header: 1, separator: ";", where: {set: base}}
  tokens:
    shape: hex
    size: values.cell - 2 mm
    per_player: true
    items:
      - {id: pawn, count: values.hand * 2}
folded:
  box: {kind: tuck-box, holds: [cards], thickness: 0.3 mm}
  die: {kind: die, size: 16 mm}
