"""Chances as a picture that reads at a phone's width."""

from collections.abc import Sequence
from io import BytesIO

from rules.dice.odds import Bar, percent, spelt_out
from rules.language.translate import tr

WIDTH = 3.6
"""Inches. A phone shows the picture at about this size, so type is as large there as it is set here."""
_DOTS = 200
_ROW, _HEAD = 0.42, 0.45
# The picture has its own ground, so that it reads in Discord's light and dark themes alike.
_PAPER, _INK, _TRACK, _BAR, _ASKED = "#FBF7EE", "#2B2620", "#E6DFCF", "#8A7B66", "#2F7A4B"


def alt_text(caption: str, bars: Sequence[Bar]) -> str:
    return tr("Bar chart. {caption}. {chances}.", caption=caption, chances="; ".join(spelt_out(bars)))


def draw(caption: str, bars: Sequence[Bar]) -> bytes:
    """A PNG, with each bar under its own label and figure. It takes a while, so it is for a worker process."""
    # Loading it takes half a second and tens of megabytes, which the bot's own process never spends.
    from matplotlib.figure import Figure
    from PIL import Image

    height = _HEAD + _ROW * len(bars) + 0.08
    figure = Figure((WIDTH, height), _DOTS, facecolor=_PAPER)
    axes = figure.add_axes((0.045, 0, 0.91, 1), xlim=(0, 1), ylim=(height, 0))
    axes.set_axis_off()
    axes.text(0, 0.29, caption, size=13, weight="bold", color=_INK)
    for at, bar in enumerate(bars):
        top, weight = _HEAD + _ROW * at, "bold" if bar.asked else "normal"
        axes.text(0, top + 0.17, bar.label, size=11.5, weight=weight, color=_INK)
        axes.text(1, top + 0.17, percent(bar.chance), size=11.5, weight=weight, color=_INK, ha="right")
        axes.barh(top + 0.29, [1, bar.chance], 0.13, color=[_TRACK, _ASKED if bar.asked else _BAR])
    drawn, packed = BytesIO(), BytesIO()
    figure.savefig(drawn, format="tiff")
    # A palette makes the file a third of the size, and it is uploaded with every answer.
    Image.open(drawn).convert("RGB").quantize(32).save(packed, "png")
    return packed.getvalue()
