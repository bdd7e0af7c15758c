"""A PDF page as lines of repaired text. Points, from the top left corner as a person sees it."""

from typing import NamedTuple


class Span(NamedTuple):
    """A run of text in one style."""

    text: str
    x0: float
    x1: float
    size: float
    font: str
    bold: bool
    italic: bool
    raised: bool


class Line(NamedTuple):
    """Spans that share a baseline and follow each other without a wide gap."""

    text: str  # the spans' text, joined
    x0: float
    y0: float
    x1: float
    y1: float
    baseline: float
    size: float  # size, font and weight are those of most of the line's characters
    font: str
    bold: bool
    spans: tuple[Span, ...]
    block: int  # MuPDF's grouping, a hint only
    upright: bool  # False for side stamps, axis labels and tables printed sideways
    # Quarter turns to the left: 1 reads upwards, 3 downwards. The box is always the page's, but
    # the baseline and the spans of a turned line are measured as if the reader had turned the page.
    turn: int = 0


class Box(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float

    def turned(self, turn: int) -> "Box":
        """The box as seen when the page is turned so that lines of this `turn` are upright."""
        x0, y0, x1, y1 = self
        for _ in range(turn % 4):
            x0, y0, x1, y1 = -y1, x0, -y0, x1
        return Box(x0, y0, x1, y1)


class Page(NamedTuple):
    number: int  # from 1
    width: float
    height: float
    lines: tuple[Line, ...]  # in the order in which the file draws them
    ocr: bool = False
    warnings: tuple[str, ...] = ()  # for the user, such as that the file is damaged
    rules: tuple[Box, ...] = ()  # drawn lines, level or plumb, and shaded rectangles
