"""Estimates where a character lies inside a span, which costs far less than asking MuPDF."""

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
    share = _width(text[start : min(offset, end)]) / (_width(text[start:end]) or 1)
    return span.x0 + share * (span.x1 - span.x0)


def _width(text: str) -> float:
    return sum(_WIDTHS.get(character, 0.5) for character in text)
