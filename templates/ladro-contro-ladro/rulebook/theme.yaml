format: 1
cover: art/cover.svg
title_on_cover: true
heading_font: Alfa Slab One
body_font: Fira Sans
colours:
  text: "#1e1b22"
  main: "#27324f"
  accent: "#e2ac3a"
  panel: "#f9f1de"
  ruling: "#c93d20"
ornament: art/moon.svg
