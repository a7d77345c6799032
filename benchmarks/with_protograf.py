"""The benchmark's deck by protograf, in the font that its folder is named after.

Run it with protograf's own Python, in the deck's folder.
"""

from pathlib import Path

from protograf import Card, Create, Data, Deck, Font, Save, T, image, rectangle, text

Create(filename="protograf.pdf", paper="A4", margin=1.0)
font = Path.cwd().name
Font(font)
Data(filename="cards.csv")
Deck(width=6.3, height=8.8)
Card(
    "*",
    rectangle(x=0, y=0, width=6.3, height=8.8, fill="#f6efe0", stroke=None),
    text(text=T("{{ title }}"), x=0.5, y=1.0, font_name=font, font_size=13, align="left"),
    text(text=T("{{ cost }}"), x=5.8, y=1.0, font_name=font, font_size=13, align="right"),
    image(T(f"{Path.cwd()}/art/{{{{ icon }}}}"), x=1.5, y=1.6, width=3.3, height=3.3),
    text(
        text=T("{{ text }}"),
        x=0.5,
        y=5.4,
        width=5.3,
        height=3,
        font_name=font,
        font_size=9,
        wrap=True,
        align="left",
    ),
)
Save()
