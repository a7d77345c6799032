# The look of both rulebooks: a warm summer night.
format: 1
cover: art/cover.svg
title_on_cover: true
heading_font: Lilita One
body_font: Fira Sans
colours:
  text: "#1d1b2e"
  main: "#2c2580"
  accent: "#ffd84f"
  panel: "#f3effc"
  ruling: "#d0342f"
ornament: art/ornament.svg
