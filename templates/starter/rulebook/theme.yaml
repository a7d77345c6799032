# The rulebook's look. Every key after `format` is optional.
format: 1
heading_font: Lilita One
colours: {text: "#3b2a1d", main: "#2f6b45", accent: "#ffd25e", panel: "#fbf3df"}
ornament: art/apple.svg
