format: 1
heading_font: Lilita One
colours: {main: "#224466"}
