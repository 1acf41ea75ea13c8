"""Lines, shaded areas and text on a white picture. Positions are pixels from its top left corner."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files
from typing import Literal

import resvg_py

Point = tuple[float, float]

_TEXT = 18
_CHARACTER_WIDTH = 0.56
"""A character's width as a share of the font size, a little over the font's average."""
# The fonts are bundled, since a slim container image has none.
_FONTS = [str(files("ttf_opensans") / "ttf" / f"OpenSans-{weight}.ttf") for weight in ("Regular", "Bold")]


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        self._shapes: list[str] = []
        self._texts: list[str] = []

    def line(self, points: Sequence[Point], colour: str, width: int, dashes: Sequence[int] = ()) -> None:
        pen = f'stroke="{colour}" stroke-width="{width}" stroke-dasharray="{" ".join(map(str, dashes))}"'
        self._shapes.append(f'<polyline points="{_listed(points)}" fill="none" {pen}/>')

    def shade(self, outline: Sequence[Point], colour: str) -> None:
        self._shapes.append(f'<polygon points="{_listed(outline)}" fill="{colour}" fill-opacity="0.12"/>')

    def text(
        self,
        at: Point,
        text: str,
        colour: str,
        anchor: Literal["start", "middle", "end"] = "start",
        size: int = _TEXT,
        bold: bool = False,
    ) -> None:
        """`at` is on the baseline. Text lies over every shape, with a white edge."""
        look = f'fill="{colour}" font-size="{size}" font-weight="{"bold" if bold else "normal"}"'
        shown = escape("".join(each if each.isprintable() else " " for each in text))
        self._texts.append(
            f'<text x="{at[0]:.1f}" y="{at[1]:.1f}" text-anchor="{anchor}" {look}>{shown}</text>'
        )

    def width_of(self, text: str) -> float:
        """The text's estimated width in pixels."""
        return len(text) * _TEXT * _CHARACTER_WIDTH

    def png(self) -> bytes:
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self._width}" height="{self._height}"'
            f' stroke-linejoin="round">{"".join(self._shapes)}'
            f'<g stroke="white" stroke-width="5" paint-order="stroke">{"".join(self._texts)}</g></svg>'
        )
        return resvg_py.svg_to_bytes(
            svg, background="white", skip_system_fonts=True, font_files=_FONTS, font_family="Open Sans"
        )


def _listed(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
