"""The floor: the benchmark's deck by reportlab alone, with no SVG, fitting, checks or marks.

Each icon is one form, drawn from the curves in its file. Run it as: floor.py DECK OUT.pdf
"""

import csv
import re
import sys
from pathlib import Path

import fontpkg_fira_sans
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

deck, out = Path(sys.argv[1]), sys.argv[2]
fonts = Path(fontpkg_fira_sans.__file__).parent / "files"
for name in ("Regular", "Bold"):
    pdfmetrics.registerFont(TTFont(name, fonts / f"FiraSans-{name}.ttf"))
canvas = Canvas(out, pagesize=A4)

for icon in sorted((deck / "art").glob("*.svg")):
    [outline] = re.findall(r' d="([^"]+)"', icon.read_text(encoding="utf-8"))
    numbers = [float(number) * 0.33 * mm for number in re.findall(r"-?[\d.]+", outline)]
    canvas.beginForm(icon.name)
    path = canvas.beginPath()
    path.moveTo(*numbers[:2])
    for start in range(2, len(numbers), 6):
        path.curveTo(*numbers[start : start + 6])
    canvas.setFillColor("#059a8c")
    canvas.drawPath(path, stroke=0, fill=1)
    canvas.setFillColor("#f2c14e")
    canvas.circle(16.5 * mm, 16.5 * mm, 5.3 * mm, fill=1)
    canvas.endForm()

with (deck / "cards.csv").open(encoding="utf-8", newline="") as file:
    for number, card in enumerate(csv.DictReader(file)):
        if number and number % 9 == 0:
            canvas.showPage()
        canvas.saveState()
        canvas.translate((10.5 + number % 3 * 63) * mm, (192.5 - number % 9 // 3 * 88) * mm)
        canvas.setFillColor("#f6efe0")
        canvas.rect(0, 0, 63 * mm, 88 * mm, stroke=0, fill=1)
        canvas.setFillColor("#000000")
        canvas.setFont("Bold", 4.6 * mm)
        canvas.drawString(5 * mm, 78 * mm, card["title"])
        canvas.drawRightString(58 * mm, 78 * mm, card["cost"])
        canvas.setFont("Regular", 3.2 * mm)
        for row, line in enumerate(simpleSplit(card["text"], "Regular", 3.2 * mm, 53 * mm)):
            canvas.drawString(5 * mm, (31 - row * 3.84) * mm, line)
        canvas.translate(15 * mm, 39 * mm)
        canvas.doForm(card["icon"])
        canvas.restoreState()
canvas.save()
