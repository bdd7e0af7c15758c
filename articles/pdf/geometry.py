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


class Page(NamedTuple):
    number: int  # from 1
    width: float
    height: float
    lines: tuple[Line, ...]  # in the order in which the file draws them
    ocr: bool = False
    warnings: tuple[str, ...] = ()  # for the user, such as that the file is damaged
