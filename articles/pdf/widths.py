"""Estimates where a character lies inside a span, which costs far less than asking MuPDF."""

from itertools import repeat

from litsift.articles.pdf.geometry import Span

# In ems, about right for common text faces; everything else is as wide as a digit.
_WIDTHS = {
    **dict.fromkeys(" .,:;'’|ijl", 0.26),
    **dict.fromkeys("()[]/-!frtI⁰¹²³⁴⁵⁶⁷⁸⁹°*", 0.34),
    **dict.fromkeys("ABCDEGHKNOQRUVXYw", 0.7),
    **dict.fromkeys("%MWm—", 0.85),
}


def x_at(span: Span, offset: int) -> float:
    """Where the character at `offset` of the span's text begins."""
    text = span.text
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    ink, before = text[start:end], text[start : min(offset, end)]
    natural, actual = _width(ink) * span.size, span.x1 - span.x0
    if " " in ink and actual > 1.3 * natural:  # the spaces were stretched
        stretch = (actual - natural) / ink.count(" ")
        return span.x0 + _width(before) * span.size + before.count(" ") * stretch
    return span.x0 + actual * _width(before) / (_width(ink) or 1)


def _width(text: str) -> float:
    return sum(map(_WIDTHS.get, text, repeat(0.5)))
